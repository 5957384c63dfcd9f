"""What each side says: made fit for the Court, and checked when it is read back."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from nightwolf_client.althing.cases import Entered
from nightwolf_client.chain.court import LONGEST_PLEA, Exhibit, Plea
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chat import as_heard, check_exhibit
from nightwolf_client.errors import Refused
from nightwolf_client.record import Record
from nightwolf_client.view import Message

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_HOPELESS = 2 * LONGEST_PLEA
"""Characters. A longer statement is refused without the work of tidying it."""


@dataclass(frozen=True)
class Quote:
    """An exhibit, once checked. The day and the seat of a forgery may be any numbers."""

    day: int
    seat: int
    text: str
    is_genuine: bool


@dataclass(frozen=True)
class Pleading:
    seat: int
    time: int
    statement: str
    exhibits: tuple[Quote, ...]


def tidy_statement(text: str) -> str:
    """As typed, with composed accents, plain line ends, and no more than one blank line running."""
    whole = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    lines = (_CONTROLS.sub("", line).rstrip() for line in whole.splitlines())
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()


def draft(on: Deployment, record: Record, statement: str, messages: Iterable[Message]) -> Plea:
    """Refuses what the Court would, and any exhibit that its readers would find forged."""
    if len(statement) > _HOPELESS:
        raise Refused("PleaTooLong")
    exhibits: dict[Exhibit, None] = {}
    for message in messages:
        if message.exhibit is None:
            raise Refused("NotAnExhibit")
        exhibits[message.exhibit] = None
    plea = Plea(tidy_statement(statement), tuple(exhibits))
    if not plea.statement:
        raise Refused("NoStatement")
    if plea.size > LONGEST_PLEA:
        raise Refused("PleaTooLong", detail=f"This one takes {plea.size:,}.")
    if not all(_is_genuine(on, record, exhibit) for exhibit in exhibits):
        raise Refused("ForgedExhibit")
    return plea


def examine(on: Deployment, record: Record, entered: Entered) -> Pleading:
    quotes = (
        Quote(each.day, each.seat, as_heard(each.text), _is_genuine(on, record, each))
        for each in entered.plea.exhibits
    )
    statement = tidy_statement(entered.plea.statement)
    return Pleading(entered.seat, entered.time, statement, tuple(quotes))


def _is_genuine(on: Deployment, record: Record, exhibit: Exhibit) -> bool:
    try:
        check_exhibit(on, record.game, record.roster, exhibit)
    except Refused:
        return False
    return 1 <= exhibit.day <= record.day
