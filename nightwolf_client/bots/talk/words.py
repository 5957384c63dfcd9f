"""Cuts text into words, and knows what the game's words mean."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii

Words = tuple[str, ...]

_WORD = re.compile(r"'[sS]\b|[^\W_]+(?:'(?![sS]\b)[^\W_]+)*|[-=]+>|[!=]=|\n|\S")
_APOSTROPHE = re.compile(r"[\u2018\u2019\u02bc\u00b4`]")
_UNSEEN = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")


def cut(text: str) -> Words:
    """The words and signs as they were typed. A final 's is a word of its own."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", _UNSEEN.sub("", text)))
    return tuple(_WORD.findall(text))


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    """In small ASCII letters, and a contraction without its apostrophe."""
    plain = anyascii(word).lower()
    return plain[:1] + plain[1:].replace("'", "")


def _folded(text: str) -> Words:
    return tuple(map(fold, cut(text)))


_LEXICON = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
SENSES = {
    _folded(phrase.strip()): sense
    for sense, phrases in _LEXICON["senses"].items()
    for phrase in phrases.split(",")
} | {(",",): ","}
_REACH = {phrase[0]: len(phrase) for phrase in sorted(SENSES, key=len)}
COMMON = frozenset(_LEXICON["common"].split()).union(*SENSES)
"""Words that are more likely meant as words than as names."""


def sense_at(words: Words, start: int) -> tuple[str, int]:
    """What the longest phrase that starts here means, and where it ends."""
    for end in range(min(start + _REACH.get(words[start], 0), len(words)), start, -1):
        if (sense := SENSES.get(words[start:end])) is not None:
            return sense, end
    return "_", start + 1
