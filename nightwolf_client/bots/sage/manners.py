"""Whom a sage owes an answer."""

from collections import Counter
from typing import NamedTuple

from nightwolf_client import Channel
from nightwolf_client.bots.sage.notes import ACCUSING
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.talk.remarks import Act, Remark

_ANSWERS_EACH = 2
"""To one speaker in a day."""


class Approach(NamedTuple):
    speaker: int
    is_accusation: bool
    about: int | None
    """Another player that was named along with it."""


class Manners:
    """One day's."""

    def __init__(self) -> None:
        self._read = 0
        self._answered: Counter[int] = Counter()

    def owed(self, outlook: Outlook) -> Approach | None:
        """The latest of the approaches since it was last asked. One answer does for them all."""
        view = outlook.view
        heard = outlook.notes.heard[view.day, Channel.LONGHOUSE]
        fresh, self._read = heard[self._read :], len(heard)
        approaches = [
            approach
            for message, remarks in fresh
            if message.sender != view.seat and self._answered[message.sender] < _ANSWERS_EACH
            if (approach := _approach(outlook, message.sender, remarks))
        ]
        if not approaches:
            return None
        self._answered.update(approach.speaker for approach in approaches)
        return max(reversed(approaches), key=lambda approach: approach.is_accusation)


def _approach(outlook: Outlook, speaker: int, remarks: tuple[Remark, ...]) -> Approach | None:
    view = outlook.view
    at_me = {remark.act for remark in remarks if remark.subject == view.seat}
    if at_me.intersection(ACCUSING):
        return Approach(speaker, is_accusation=True, about=None)
    if at_me - {Act.SAW_INNOCENT}:
        is_asked = not _is_echo(outlook, speaker, remarks)
    else:  # One answers a question to the whole table.
        lots = outlook.lots
        is_question = any(remark.act is Act.ASK for remark in remarks)
        is_asked = is_question and view.seat == min(view.living - {speaker}, key=lots.__getitem__)
    others = (r.subject for r in remarks if r.subject in view.living and r.subject != view.seat)
    return Approach(speaker, is_accusation=False, about=next(others, None)) if is_asked else None


def _is_echo(outlook: Outlook, speaker: int, remarks: tuple[Remark, ...]) -> bool:
    """Whether it only answers this seat, or cites it, so that to answer again would never end."""
    view = outlook.view
    if all(remark.act is Act.NAME or remark.subject == view.seat for remark in remarks):
        return False
    heard = outlook.notes.heard[view.day, Channel.LONGHOUSE]
    named = {r.subject for message, said in heard if message.sender == view.seat for r in said}
    named.update(outlook.notes.claims.get(view.seat, ()))
    return speaker in named or any(r.subject in named for r in remarks if r.act in ACCUSING)
