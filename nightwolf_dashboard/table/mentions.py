"""Whom a message names, however its writer's keyboard spells them."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans(
    {"þ": "th", "ð": "d", "đ": "d", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "\N{RIGHT SINGLE QUOTATION MARK}": "'"}
)


def plain(text: str) -> str:
    """Without case or accents: "Þórdís" is "thordis"."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(each for each in letters if not unicodedata.combining(each))


def mentioned(avatars: tuple[str, ...], text: str) -> set[int]:
    pattern, spellings = _finder(avatars)
    found = set(pattern.findall(plain(text)))
    return {seat for seat, spelling in enumerate(spellings) if spelling in found}


@lru_cache(maxsize=64)
def _finder(avatars: tuple[str, ...]) -> tuple[re.Pattern[str], list[str]]:
    """The longest name wins, so that "Ann Marie" does not call Ann."""
    spellings = [plain(name) for name in avatars]
    choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)"), spellings
