"""Where house bots may play."""

from nightwolf_client import Deployment, Mode, Refused


def admit_house_bot(deployment: Deployment, mode: Mode) -> None:
    """Keeps them out of a public chain's anonymous games, where they would pass for people."""
    if mode is not Mode.FRIENDLY and not deployment.is_local:
        raise Refused("HouseBotOnPublicChain")
