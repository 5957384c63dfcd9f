"""Cuts text into words, and knows what the game's words mean."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files
from itertools import chain

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

Words = tuple[str, ...]

_WORD = re.compile(r"'[sS]\b|[^\W_]+(?:'(?![sS]\b)[^\W_]+)*|[-=]+>|[!=]=|\S")
_APOSTROPHE = re.compile(r"[\u2018\u2019\u02bc\u00b4`]")
_UNSEEN = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")


def cut(text: str) -> Words:
    """The words and signs as they were typed. A final 's is a word of its own."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", _UNSEEN.sub("", text)))
    return tuple(_WORD.findall(text.replace("≠", "!=")))


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    """In small ASCII letters, and a contraction without its apostrophe."""
    plain = anyascii(word).lower()
    return plain[:1] + plain[1:].replace("'", "")


def folded(text: str) -> Words:
    return tuple(map(fold, cut(text)))


_LEXICON = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
SENSES: dict[Words, str] = {(",",): "comma"} | {
    folded(phrase): sense
    for sense, phrases in _LEXICON["senses"].items()
    for phrase in phrases.split(",")
}
COMMON = frozenset(filter(str.isalpha, chain(_LEXICON["common"].split(), *SENSES)))
"""Words that are more likely meant as words than as names."""
_OFTEN_MISSPELT = ("werewolf", "nightwolf", "innocent", "seeress", "suspicious", "villager")
_DRAWL = re.compile(r"(.)\1{2,}")


@lru_cache(maxsize=8192)
def respell(word: str) -> str:
    """The game word that "werewlf" or "wooolf" stands for. Any other word is left as it is."""
    word = _DRAWL.sub(r"\1", word)
    slip = process.extractOne(word, _OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1)
    return slip[0] if slip else word
