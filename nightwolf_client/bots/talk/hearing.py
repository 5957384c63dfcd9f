"""What a house bot makes of a message."""

from functools import lru_cache

from nightwolf_client.bots.talk.grammar import Reading
from nightwolf_client.bots.talk.remarks import Remark
from nightwolf_client.bots.talk.roll import Roll, roll_of
from nightwolf_client.bots.talk.shapes import of_seat, shape
from nightwolf_client.bots.talk.words import SENSES, Words, cut, fold, respell

_SHAPES = {phrase: shape(sense) for phrase, sense in SENSES.items()}
_UNKNOWN = shape("_")
_LONGEST = {phrase[:2]: len(phrase) for phrase in sorted(SENSES, key=len)}
"""Of the phrases that begin with these two words."""


@lru_cache(maxsize=4096)
def hear(text: str, speaker: int, names: tuple[str, ...]) -> tuple[Remark, ...]:
    """What the speaker means. A claim comes first, and mere mentions last."""
    return Reading(_shape_of(text, roll_of(names)), speaker).remarks


def _shape_of(text: str, roll: Roll) -> str:
    typed = cut(text)
    words = tuple(map(fold, typed))
    shaped, start = "", 0
    while start < len(words):
        if mention := roll.mention_at(typed, words, start):
            marks, start = of_seat(mention.seat), mention.end
        else:
            marks, start = _phrase_at(words, start)
        shaped += marks
    return shaped


def _phrase_at(words: Words, start: int) -> tuple[str, int]:
    """The shape of the longest phrase that starts here, and where it ends."""
    end = start + _LONGEST.get(words[start : start + 2], 1)
    while end > start:
        if (marks := _SHAPES.get(words[start:end])) is not None:
            return marks, end
        end -= 1
    return _SHAPES.get((respell(words[start]),), _UNKNOWN), start + 1
