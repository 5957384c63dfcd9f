"""Profile names as people type them. The contract has the rule."""

import unicodedata

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chat import tidy
from nightwolf_client.errors import Refused

BOT_MARK = " the bot"
"""It ends a bot's name. A name is on chain and for good, so the mark shows wherever that does."""
_LONGEST_REQUEST = 256


def is_bot(name: str) -> bool:
    return name.casefold().endswith(BOT_MARK)


def as_bot(name: str) -> str:
    return name if is_bot(name) else f"{name}{BOT_MARK}"


def tidy_name(typed: str) -> str:
    name = tidy(typed).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")  # As phones type it.
    if len(name) > _LONGEST_REQUEST:
        raise Refused("BadNameLength")
    return name


async def check_name(node: Node, deployment: Deployment, typed: str) -> str:
    """The name as it would be registered. A refusal says which character or name is in the way."""
    name = tidy_name(typed)
    try:
        await node.call(deployment.on_profiles("checkName", name))
    except Refused as refused:
        match refused.name, refused.values:
            case "NameTaken", [taken]:
                detail = f"There is already a “{taken}”."
            case "BadNameCharacter", [position]:
                detail = f"Character {position} is {_describe(name[position - 1])}."
            case _:
                raise
        raise Refused(refused.name, refused.values, detail) from None
    return name


def _describe(character: str) -> str:
    """In words, since it may be invisible, or look like a letter that is allowed."""
    called = unicodedata.name(character, "unnamed").lower()
    kind = "" if character.isprintable() else "invisible: "
    return f"{kind}U+{ord(character):04X}, {called}"
