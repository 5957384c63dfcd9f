"""How a house bot puts what it means. It reads no role, so its wording can betray none."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import NamedTuple

from nightwolf_client import MAX_MESSAGE_LENGTH, Channel, View
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act, Ground, Remark
from nightwolf_client.bots.talk.roll import roll_of

_SLOT = re.compile(r"\{(\w+)\}")
_OPENING = re.compile(r"(.+?)([.?,:])")
_CAPITAL = re.compile(r"(?!I\b)[A-Z]")
_RECALLED = 60
"""How many of the latest messages a voice tries not to echo."""
_TRIES = 4
_CLAIM = Remark(Act.CLAIM)
_ENDINGS = ("doubt", "charge")
_SEEN = (Act.SAW_NIGHTWOLF, Act.SAW_INNOCENT)


class Line(NamedTuple):
    pieces: list[str]
    """Text and slots by turns."""
    mark: str
    """The longest piece of text, by which it is known if it has been said."""


Book = Mapping[str, Sequence[Line]]


def _line(text: str) -> Line:
    pieces = _SLOT.split(text)
    return Line(pieces, max(pieces[::2], key=len)[1:])


def _read_books() -> dict[str, Book]:
    written = tomllib.loads(files(__package__).joinpath("lines.toml").read_text("utf-8"))
    shared = {
        f"{heading}_{key}".removeprefix("plain_"): [*map(_line, texts)]
        for heading, table in written.items()
        if heading != "temperament"
        for key, texts in table.items()
    }
    return {
        name: shared | {key: [*map(_line, own[key]), *shared.get(key, ())] for key in own}
        for name, own in written["temperament"].items()
    }


BOOKS = _read_books()
"""The lines of each temperament."""


class Voice:
    def __init__(self, lot: Random) -> None:
        self._lot = lot
        self.temperament = lot.choice([*BOOKS])

    def say(self, remarks: Sequence[Remark], view: View, *, to: int | None = None) -> str:
        """One message, to the seat `to` or to all. Cleared names give way if it will not fit."""
        speech, kept = _Speech(BOOKS[self.temperament], self._lot, view, to), list(remarks)
        while len(text := speech.of(kept)) > MAX_MESSAGE_LENGTH:
            kept.remove(next((r for r in kept if r.act is Act.SAW_INNOCENT), kept[-1]))
        return text


class _Speech:
    """The making of one message."""

    def __init__(self, book: Book, lot: Random, view: View, to: int | None) -> None:
        self._book, self._lot, self._view, self._to = book, lot, view, to
        self._call = roll_of(view.avatars).call
        # By day the council is left out before counting, or a nightwolf would recall less.
        self._talk = [message for message in view.messages if message.channel is view.channel]
        self._recalled = " ".join([m.text or "" for m in self._talk[: -_RECALLED - 1 : -1]])

    def of(self, remarks: Sequence[Remark]) -> str:
        sentences, rest = [], [remark for remark in remarks if remark.act not in _SEEN]
        while rest:
            remark = rest.pop(0)
            if remark.act is Act.CLAIM:
                sentences += self._claim(remarks)
            elif remark.act not in (Act.ACCUSE, Act.TRUST):
                sentences.append(self._fill(remark.act.name.lower(), self._names(remark)))
            elif rest and rest[0][:3] == (remark.act, remark.subject, Ground.SETTLED):
                sentences.append(self._call_to_vote(remark, rest.pop(0), remarks))
            else:
                sentences.append(self._judgement(remark, self._names(remark), remarks))
        return self._addressed(" ".join(sentences), remarks)

    def _claim(self, remarks: Sequence[Remark]) -> list[str]:
        """Once the table knows who speaks, to tell of a scan is claim enough."""
        view = self._view
        own = (message.text or "" for message in self._talk if message.sender == view.seat)
        is_known = any(_CLAIM in hear(text, view.seat, view.avatars) for text in own)
        scans: list[str] = []
        for act in _SEEN:
            seen = (r.subject for r in remarks if r.act is act and r.subject is not None)
            if names := [self._call(seat) for seat in dict.fromkeys(seen)]:
                *first, last = names
                heading = "again" if is_known and not scans else "claim"
                key = f"{heading}_{act.name.lower()}{'_many' if first else ''}"
                listed = f"{', '.join(first)} and {last}" if first else last
                scans.append(self._fill(key, {"name": listed}))
        return scans if is_known and scans else [self._fill("claim", {}), *scans]

    def _call_to_vote(self, reason: Remark, call: Remark, remarks: Sequence[Remark]) -> str:
        """The call takes the place of whatever the reason would have ended with."""
        ending = self._judgement(call, self._names(call), remarks)
        given = self._names(reason) | dict.fromkeys(_ENDINGS, ending)
        text = self._judgement(reason, given, remarks)
        return text if ending in text else f"{text} {ending}"

    def _judgement(self, remark: Remark, given: dict[str, str], remarks: Sequence[Remark]) -> str:
        """A ground that has no lines for this act, or lacks its other seat, is a hunch."""
        act, ground = remark.act.name.lower(), remark.ground.name.lower()
        person = "_you" if remark.subject == self._to else ""
        if self._view.channel is Channel.NIGHTWOLF:
            act, person = f"council_{act}", ""
        elif remark.other == self._view.seat:
            ground += "_me"
        elif remark.ground is Ground.REMEMBERED and _CLAIM in remarks:
            ground += "_softly"  # Said flatly, it would pass for a scan.
        if self._can_fill(deed := f"{act}_deed_{ground}", given):
            return self._fill(f"{act}_for{person}", given | {"deed": self._fill(deed, given)})
        keys = (f"{act}_{ground}{person}", f"{act}_{ground}", f"{act}_hunch{person}")
        return self._fill(next(key for key in keys if self._can_fill(key, given)), given)

    def _names(self, remark: Remark) -> dict[str, str]:
        other = None if remark.other == remark.subject else remark.other
        seats = {"name": remark.subject, "other": other}
        return {slot: self._call(seat) for slot, seat in seats.items() if seat is not None}

    def _addressed(self, text: str, remarks: Sequence[Remark]) -> str:
        if self._to is None or Remark(Act.NAME, self._to) in remarks:
            return text
        name, opening = self._call(self._to), _OPENING.match(text)
        seats = (seat for r in remarks for seat in (r.subject, r.other) if seat is not None)
        named = tuple(map(self._call, seats))
        if not opening or text.startswith(named):
            return f"{self._fill('address', {'name': name})} {text}".rstrip()
        # A name can end a plain first sentence. Next to another name it would read as a list.
        if opening[2] in ".?" and not any(text.find(n) in range(opening.end()) for n in named):
            return f"{opening[1]}, {name}{text[opening.end(1) :]}"
        return f"{name}, {text[0].lower() if _CAPITAL.match(text) else text[0]}{text[1:]}"

    def _can_fill(self, key: str, given: Mapping[str, str]) -> bool:
        return key in self._book and (
            "other" in given or not any("other" in line.pieces for line in self._book[key])
        )

    def _fill(self, key: str, given: Mapping[str, str]) -> str:
        """A slot takes what is given, or else another line."""
        pieces = self._freshest(self._book[key]).pieces.copy()
        pieces[1::2] = [given.get(slot) or self._fill(slot, given) for slot in pieces[1::2]]
        return "".join(pieces)

    def _freshest(self, lines: Sequence[Line]) -> Line:
        """The first of a few lots that has not been heard lately, or else the longest ago."""
        stale = []
        for _ in range(_TRIES):
            line = self._lot.choice(lines)
            if len(line.mark) < 4 or (age := self._recalled.find(line.mark)) < 0:
                self._recalled = f"{line.mark} {self._recalled}"
                return line
            stale.append((age, line))
        return max(stale)[1]
