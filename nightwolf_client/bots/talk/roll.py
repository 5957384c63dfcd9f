"""The names at one table, and the ways in which people write them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from nightwolf_client.bots.talk.words import COMMON, SENSES, Words, cut, fold

_ALIKE = str.maketrans("djycvw", "tiikff")
_UNSOUNDED = re.compile(r"(?<=[td])h|(?<=[ao])e|(.)(?=\1)")
_ENDING = re.compile(r"(?<=..)u?r$")
_SHORTEST_PREFIX = 3
_SHORTEST_MISTYPED = 4
_BEFORE_A_NAME = frozenset({"vote", "suspect", "trust", "scanned"})
_AFTER_A_NAME = frozenset({"is", "'s", "seems"})


class Mention(NamedTuple):
    seat: int | None
    """`None` if it could be more than one."""
    end: int


class _Form(NamedTuple):
    words: Words
    rank: int
    """The whole name outranks the name without its byname, which outranks one word of it."""
    seat: int


class Roll:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._forms: dict[str, list[_Form]] = defaultdict(list)
        self._sounds: dict[str, set[int]] = defaultdict(set)
        self._spellings: dict[str, set[int]] = defaultdict(set)
        self._guesses: dict[str, set[int]] = {}
        self._calls: dict[int, str] = {}
        for seat, name in enumerate(names):
            for words, rank in _forms(name):
                self._forms[words[0]].append(_Form(words, rank, seat))
                if len(words) == 1 and words[0] not in COMMON:
                    self._sounds[_sound(words[0])].add(seat)
                    self._spellings[words[0]].add(seat)

    def mention_at(self, typed: Words, words: Words, start: int) -> Mention | None:
        """`words` are `typed`, folded."""
        word = words[start]
        if word in self._forms and (mention := self._spelt_out(typed, words, start)):
            return mention
        if word in COMMON or not word.isalnum():
            return None
        if word not in self._guesses:
            self._guesses[word] = self._guess(word)
        return Mention(_only(seats), start + 1) if (seats := self._guesses[word]) else None

    def call(self, seat: int) -> str:
        """The shortest polite way to name the seat that cannot be mistaken."""
        if seat not in self._calls:
            name = self._names[seat]
            plain = (way for way in (name.removesuffix(" the bot"), name) if self._is(way, seat))
            self._calls[seat] = next(plain, f"@{name}")
        return self._calls[seat]

    def _is(self, name: str, seat: int) -> bool:
        words = tuple(map(fold, typed := cut(name)))
        return bool(words) and self._spelt_out(typed, words, 0) == (seat, len(words))

    def _spelt_out(self, typed: Words, words: Words, start: int) -> Mention | None:
        forms = [
            form
            for form in self._forms.get(words[start], ())
            if words[start : (end := start + len(form.words))] == form.words
            and (not _is_wordlike(form.words) or _is_meant(typed, words, start, end))
        ]
        if not forms:
            return None
        length, rank = max((len(form.words), form.rank) for form in forms)
        seats = {form.seat for form in forms if (len(form.words), form.rank) == (length, rank)}
        if len(seats) > 1:  # Thor and Þor may sit at one table.
            seats = {s for s in seats if cut(self._names[s]) == typed[start : start + length]}
        return Mention(_only(seats), start + length)

    def _guess(self, word: str) -> set[int]:
        """Who might be meant by another spelling, a possessive, a prefix or a slip."""
        if word.isdigit():
            return set()
        for stem in (word, word.removesuffix("s")):
            if stem not in COMMON and (seats := self._sounds.get(_sound(stem))):
                return seats
        near = [name for name in self._spellings if name.startswith(word)]
        if len(word) < _SHORTEST_PREFIX:
            near = []
        if not near and len(word) >= _SHORTEST_MISTYPED:
            slips = process.extract(word, [*self._spellings], scorer=OSA.distance, score_cutoff=1)
            near = [name for name, _, _ in slips if _may_slip(name, word)]
        return {seat for name in near for seat in self._spellings[name]}


@lru_cache(maxsize=64)
def roll_of(names: tuple[str, ...]) -> Roll:
    return Roll(names)


def _forms(name: str) -> Iterator[tuple[Words, int]]:
    whole = tuple(map(fold, cut(name)))
    parts = tuple(word for word in whole if word.isalnum())
    if whole:
        yield whole, 3
    if parts and whole != parts[:1]:
        yield parts, 2
        yield ("".join(parts),), 2
        if "the" in parts[1:]:
            yield parts[: parts.index("the", 1)], 1
        for part in parts:
            if len(part) >= _SHORTEST_PREFIX and (part,) not in SENSES and part != "bot":
                yield (part,), 0
    if (stem := "".join(parts).rstrip("0123456789")) and stem not in (*COMMON_STEMS, *parts):
        yield (stem,), 0


COMMON_STEMS = ()


def _is_wordlike(words: Words) -> bool:
    return all(word in COMMON or not word.isalnum() for word in words)


def _is_meant(typed: Words, words: Words, start: int, end: int) -> bool:
    """Whether a name such as Wolf or Glad is used as a name here."""
    before, after = words[start - 1] if start else ".", words[end] if end < len(words) else "."
    if before == "@":
        return True
    is_capital = typed[start].istitle() and len(typed[start]) > 1 and words[start] not in _SELF
    if SENSES.get((before,)) == "a":
        return False
    if is_capital and before.isalnum():
        return True
    sense = SENSES.get(words[start:end])
    if sense is None:
        return SENSES.get((before,)) in _BEFORE_A_NAME or SENSES.get((after,)) in _AFTER_A_NAME
    return is_capital and sense in ("wolf", "seer", "good") and after in _AFTER_A_NAME


_SELF = frozenset({"im", "ive", "id", "ill"})


@lru_cache(maxsize=8192)
def _sound(word: str) -> str:
    """The same for Sigrid, Sigrith and Sigridr, or Bjorn and Bjoern."""
    return _ENDING.sub("", _UNSOUNDED.sub("", word).translate(_ALIKE))


def _may_slip(name: str, word: str) -> bool:
    """A short name is one letter from too many words, unless it begins alike."""
    return len(name) > 5 or (len(name) >= _SHORTEST_MISTYPED and name[0] == word[0])


def _only(seats: Iterable[int]) -> int | None:
    first, *others = *seats, None
    return first if len(others) == 1 else None
