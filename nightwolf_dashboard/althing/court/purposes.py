"""What a wallet's prompt is for, in the Court."""

from typing import Any


def purpose_of(message: dict[str, Any]) -> str | None:
    fields = message["message"]
    match message["primaryType"]:
        case "Reply":
            return f"Publish your reply to a grievance about game {fields['game']}, for good."
        case "JuryBallot":
            return f"Cast your sealed ballot on a grievance about game {fields['game']}."
        case "Resign":
            return "Stop serving as a juror."
        case _:
            return None
