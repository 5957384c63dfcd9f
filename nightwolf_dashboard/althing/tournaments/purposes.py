"""What the tournaments' messages ask of a wallet, in a sentence."""

from typing import Any

from nightwolf_dashboard.words import tokens


def purpose_of(message: dict[str, Any]) -> str | None:
    fields = message["message"]
    match message["primaryType"]:
        case "Tournament":
            fee = tokens(fields["fee"])
            return f"Create a tournament whose entry fee is {fee}. This moves no tokens."
        case "Leave":
            return f"Leave tournament {fields['tournament']}, and take your fee back."
        case "Bots":
            wanted = f"tournament {fields['tournament']}, up to {fields['entrants']} entrants"
            return f"Have house bots enter {wanted}. This moves none of your tokens."
    return None
