"""The words by which a post is found: in one case, with no accents and no punctuation."""

import re
import unicodedata
from functools import lru_cache

from nightwolf_client.althing.posts import Limit
from nightwolf_client.errors import Refused

QUERY = Limit("Search", 200)
LONGEST_WORD = 20
"""Letters after these are ignored."""
_MOST_WORDS = 12
_SPELLINGS = str.maketrans(
    {"þ": "th", "ð": "d", "đ": "d", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "'": "", "\N{RIGHT SINGLE QUOTATION MARK}": ""}
)
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
"""Chinese and Japanese have no spaces, so each of their characters is a word."""


def words_in(text: str) -> list[str]:
    """Each once, in order."""
    words = "".join(map(_fold, text)).split()
    return list(dict.fromkeys(word[:LONGEST_WORD] for word in words))


def words_sought(query: str) -> list[str]:
    words = words_in(query)
    if not words:
        raise Refused("EmptySearch")
    if len(words) > _MOST_WORDS:
        raise Refused("SearchTooLong", detail=f"The limit is {_MOST_WORDS} words.")
    return words


def is_stem(sought: str) -> bool:
    """Whether it also finds the words that begin with it. One letter would find nearly all."""
    return len(sought) > 1


@lru_cache(maxsize=4_096)
def _fold(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold().translate(_SPELLINGS)
    kept = (each for each in parts if unicodedata.category(each) not in ("Mn", "Mc", "Me", "Cf"))
    return _UNSPACED.sub(r" \g<0> ", "".join(each if each.isalnum() else " " for each in kept))
