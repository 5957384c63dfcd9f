"""What a wallet is asked to sign for the boards, in a sentence."""

from typing import Any


def purpose_of(message: dict[str, Any]) -> str | None:
    fields = message["message"]
    match message["primaryType"]:
        case "Post" if fields["revision"]:
            return f"Change your post on the {fields['board']} board. It will be marked as edited."
        case "Post":
            what = "a new thread" if fields["title"] else "your reply"
            return f"Publish {what} on the {fields['board']} board, under your name."
        case "ReportPost":
            return "Report this post to the moderators."
        case "Moderate":
            return f"{fields['act']}."
    return None
