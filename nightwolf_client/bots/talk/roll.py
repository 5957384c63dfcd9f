"""The names at one table, and the ways in which people write them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from nightwolf_client.bots.talk.words import COMMON, SENSES, Words, cut, folded

_ALIKE = str.maketrans("djycvw", "tiikff")
_UNSOUNDED = re.compile(r"(?<=[td])h|(?<=[ao])e|(.)(?=\1)")
_ENDING = re.compile(r"(?<=..)u?r$")
_SHORTEST_PART = 3
_SHORTEST_SLIP = 4
_LONG_NAME = 6
_BEFORE_A_NAME = frozenset({"vote", "suspect", "doubt", "trust", "scanned"})
_AFTER_A_NAME = frozenset({"is", "s", "is not", "maybe is"})
_HARMLESS = (None, "", "a", "stop", "s")
_AFTER_AN_OBJECT = frozenset({"", "stop", "query", "comma", "and", "or", "but", "on", "tonight"})
_ROLES = frozenset({"wolf", "wolves", "seer", "good", "shady"})


class Mention(NamedTuple):
    seat: int | None
    """`None` if it could be more than one."""
    end: int


class _Rank(IntEnum):
    ONE_WORD = auto()
    WITHOUT_BYNAME = auto()
    WITHOUT_SIGNS = auto()
    WHOLE = auto()


class _Form(NamedTuple):
    words: Words
    rank: _Rank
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
        if word in COMMON or not word.isalnum() or word.isdigit():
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
        words = folded(name)
        # "Not Aud" and "Aud is" would run into the words around them.
        is_distinct = words and all(SENSES.get(w) in _HARMLESS for w in (words[:1], words[-1:]))
        return bool(is_distinct) and self._spelt_out(cut(name), words, 0) == (seat, len(words))

    def _spelt_out(self, typed: Words, words: Words, start: int) -> Mention | None:
        forms = [
            form
            for form in self._forms.get(words[start], ())
            if words[start : start + len(form.words)] == form.words
            and self._is_meant(form, typed, words, start)
        ]
        if not forms:
            return None
        length, rank = max((len(form.words), form.rank) for form in forms)
        seats = {form.seat for form in forms if (len(form.words), form.rank) == (length, rank)}
        if len(seats) > 1:  # Thor and Þor may sit at one table.
            seats = {s for s in seats if cut(self._names[s]) == typed[start : start + length]}
        return Mention(_only(seats), start + length)

    def _is_meant(self, form: _Form, typed: Words, words: Words, start: int) -> bool:
        """Whether a name such as Wolf, Glad or Not Gunnar is used as a name here."""
        before, end = words[start - 1 : start], start + len(form.words)
        if before == ("@",):
            return True
        if len(form.words) > 1 and all(self._is_taken(word, form.seat) for word in form.words):
            return False
        if not all(word in COMMON or not word.isalnum() for word in form.words):
            return True
        if SENSES.get(before) in ("a", "my"):
            return False
        sense, is_capital = SENSES.get(form.words), typed[start].istitle()
        after = SENSES.get(words[end : end + 1] or (".",))
        is_subject = after in _AFTER_A_NAME
        is_object = SENSES.get(before) in _BEFORE_A_NAME and after in _AFTER_AN_OBJECT
        if sense is None and SENSES.get(form.words[:1]) != "a":
            return is_subject or is_object or (is_capital and "".join(before).isalnum())
        return is_capital and (is_object or (is_subject and sense in (None, *_ROLES)))

    def _is_taken(self, word: str, seat: int) -> bool:
        """Whether the word means something already: in the game, or as another's whole name."""
        return (word,) in SENSES or any(
            form.seat != seat and form.words == (word,) and form.rank is _Rank.WHOLE
            for form in self._forms.get(word, ())
        )

    def _guess(self, word: str) -> set[int]:
        """Who might be meant by another spelling, a possessive, a prefix or a slip."""
        if (stem := word.removesuffix("s")) in COMMON:
            return set()
        for sound in (_sound(word), _sound(stem)):
            if sound in self._sounds:
                return self._sounds[sound]
        if len(word) < _SHORTEST_PART:
            return set()
        near = [name for name in self._spellings if name.startswith(word)]
        if not near and len(word) >= _SHORTEST_SLIP:
            slips = process.extract(word, [*self._spellings], scorer=OSA.distance, score_cutoff=1)
            near = [name for name, _, _ in slips if _may_slip(name, word)]
        return {seat for name in near for seat in self._spellings[name]}


@lru_cache(maxsize=64)
def roll_of(names: tuple[str, ...]) -> Roll:
    return Roll(names)


def _forms(name: str) -> Iterator[tuple[Words, _Rank]]:
    whole = folded(name)
    parts = tuple(word for word in whole if word.isalnum())
    if whole:
        yield whole, _Rank.WHOLE
    if parts and whole != parts[:1]:
        yield parts, _Rank.WITHOUT_SIGNS
        yield ("".join(parts),), _Rank.WITHOUT_SIGNS
    if "the" in parts[1:]:
        yield parts[: parts.index("the", 1)], _Rank.WITHOUT_BYNAME
    for part in {*parts, *(part.strip("0123456789") for part in parts)} - {"bot"}:
        if len(part) >= _SHORTEST_PART and (part,) not in SENSES and (part,) != whole:
            yield (part,), _Rank.ONE_WORD


@lru_cache(maxsize=8192)
def _sound(word: str) -> str:
    """The same for Sigrid, Sigrith and Sigridr, or Bjorn and Bjoern."""
    return _ENDING.sub("", _UNSOUNDED.sub("", word).translate(_ALIKE))


def _may_slip(name: str, word: str) -> bool:
    """A short name is one letter from too many words, unless they begin alike."""
    return len(name) >= _LONG_NAME or (len(name) >= _SHORTEST_SLIP and name[0] == word[0])


def _only(seats: set[int]) -> int | None:
    return min(seats) if len(seats) == 1 else None
