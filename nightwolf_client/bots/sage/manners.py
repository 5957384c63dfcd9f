"""Whom a sage owes an answer."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from nightwolf_client import Channel
from nightwolf_client.bots.sage.notes import ACCUSING, Remarks
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.talk.remarks import Act

_ANSWERS_EACH = 3
"""To one speaker in a day."""
_DENIALS = 2
"""After so many in a day, it answers only a flat charge."""


class Approach(NamedTuple):
    is_flat: bool
    """Whether it says outright that this seat is a nightwolf."""
    is_accusation: bool
    speaker: int
    about: int | None
    """Another player that was named along with it."""


class Manners:
    """One day's."""

    def __init__(self) -> None:
        self._read = self._denials = 0
        self._answered: Counter[int] = Counter()

    def owed(self, outlook: Outlook) -> Approach | None:
        """Among the approaches since it was last asked. One answer does for them all."""
        view = outlook.view
        heard = outlook.notes.heard[view.day, Channel.LONGHOUSE]
        fresh, self._read = heard[self._read :], len(heard)
        approaches = [
            approach
            for message, remarks in reversed(fresh)
            if message.sender != view.seat and self._answered[message.sender] < _ANSWERS_EACH
            if (approach := self._approach(outlook, message.sender, remarks))
        ]
        if not approaches:
            return None
        chosen = max(approaches, key=lambda approach: approach[:2])
        self._answered[chosen.speaker] += 1
        self._denials += chosen.is_accusation
        return chosen

    def _approach(self, outlook: Outlook, speaker: int, remarks: Remarks) -> Approach | None:
        view, acts = outlook.view, {remark.act for remark in remarks}
        at_me = [remark for remark in remarks if remark.subject == view.seat]
        if charges := [remark for remark in at_me if remark.act in ACCUSING]:
            is_flat = any(each.is_flat or each.act is Act.SAW_NIGHTWOLF for each in charges)
            is_retort = Act.DENY in acts and outlook.accusations.get(view.seat) == speaker
            is_due = is_flat or (self._denials < _DENIALS and not is_retort)
            return (
                Approach(is_flat, is_accusation=True, speaker=speaker, about=None)
                if is_due
                else None
            )
        if any(remark.act is not Act.SAW_INNOCENT for remark in at_me):
            is_due = not _is_echo(outlook, speaker, remarks)
        else:  # The first to hear it answers a question to all, or a claim that comes too soon.
            is_open = Act.ASK in acts or (view.day == 1 and Act.CLAIM in acts)
            is_due = is_open and not _has_had_an_answer(outlook, speaker)
        others = (r.subject for r in remarks if r.subject in view.living and r.subject != view.seat)
        return Approach(False, False, speaker, next(others, None)) if is_due else None


def _has_had_an_answer(outlook: Outlook, speaker: int) -> bool:
    heard = outlook.notes.heard[outlook.view.day, Channel.LONGHOUSE]
    since = takewhile(lambda each: each[0].sender != speaker, reversed(heard))
    return any(remark.subject == speaker for _, remarks in since for remark in remarks)


def _is_echo(outlook: Outlook, speaker: int, remarks: Remarks) -> bool:
    """Whether it only answers this seat, or cites it, so that to answer again would never end."""
    view = outlook.view
    if all(remark.act is Act.NAME or remark.subject == view.seat for remark in remarks):
        return False
    heard = outlook.notes.heard[view.day, Channel.LONGHOUSE]
    named = {r.subject for message, said in heard if message.sender == view.seat for r in said}
    named.update(outlook.notes.claims.get(view.seat, ()))
    return speaker in named or any(r.subject in named for r in remarks if r.act in ACCUSING)
