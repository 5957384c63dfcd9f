"""What a house bot makes of a message."""

from functools import lru_cache

from nightwolf_client.bots.talk.grammar import Reading
from nightwolf_client.bots.talk.remarks import Remark
from nightwolf_client.bots.talk.roll import Roll, roll_of
from nightwolf_client.bots.talk.words import cut, fold, sense_at


@lru_cache(maxsize=4096)
def hear(text: str, speaker: int, names: tuple[str, ...]) -> tuple[Remark, ...]:
    """What the speaker means, without grounds. A claim comes first, and mere mentions last."""
    return Reading(_senses(text, roll_of(names)), speaker).remarks


def _senses(text: str, roll: Roll) -> str:
    typed = cut(text)
    words = tuple(map(fold, typed))
    senses, start = "", 0
    while start < len(words):
        if mention := roll.mention_at(typed, words, start):
            sense, start = "x" if mention.seat is None else str(mention.seat), mention.end
        else:
            sense, start = sense_at(words, start)
        senses += sense and f"{sense} "
    return senses
