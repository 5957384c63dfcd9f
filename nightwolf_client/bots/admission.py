"""Where a bot may play."""

from nightwolf_client import Deployment, Mode, Refused
from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.catalogue import is_house_bot


def admit(bot: type[Bot], deployment: Deployment, mode: Mode) -> None:
    """Keeps house bots out of a public chain's anonymous games, where nobody could tell them."""
    if is_house_bot(bot) and not deployment.is_local and mode is not Mode.FRIENDLY:
        raise Refused("HouseBotOnPublicChain")
