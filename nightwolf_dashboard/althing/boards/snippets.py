"""The part of a post that a search has found."""

from collections.abc import Sequence

from markupsafe import Markup

from nightwolf_client.althing.post_words import is_stem, words_in
from nightwolf_dashboard.althing.boards.prose import prose

_BEFORE, _LENGTH = 8, 40
"""In words."""


def snippet(text: str, sought: Sequence[str]) -> Markup:
    stems = tuple(filter(is_stem, sought))

    def is_found(typed: str) -> bool:
        return any(word in sought or word.startswith(stems) for word in words_in(typed))

    words = prose(text).striptags().split()
    first = next((place for place, word in enumerate(words) if is_found(word)), 0)
    start = max(0, min(first - _BEFORE, len(words) - _LENGTH))
    shown = [
        Markup("<mark>{}</mark>").format(word) if is_found(word) else word
        for word in words[start : start + _LENGTH]
    ]
    return Markup(" ").join(["…"] * (start > 0) + shown + ["…"] * (start + _LENGTH < len(words)))
