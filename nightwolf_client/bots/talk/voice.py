"""How a house bot puts what it means. It knows no role, so its wording can betray none."""

from collections.abc import Sequence
from random import Random

from nightwolf_client import View
from nightwolf_client.bots.talk.remarks import Act, Remark
from nightwolf_client.bots.talk.roll import roll_of

_LINES = {
    Act.CLAIM: "I am the seeress.",
    Act.SAW_NIGHTWOLF: "{} is a nightwolf.",
    Act.SAW_INNOCENT: "{} is innocent.",
    Act.ACCUSE: "I suspect {}.",
    Act.TRUST: "I trust {}.",
    Act.NAME: "What say you, {}?",
    Act.ASK: "Whom do you suspect?",
    Act.DENY: "I am no wolf.",
    Act.GREET: "Hail, all.",
    Act.AGREE: "So be it.",
}


class Voice:
    def __init__(self, lot: Random) -> None:
        self._lot = lot

    def say(self, remarks: Sequence[Remark], view: View, *, to: int | None = None) -> str:
        call = roll_of(view.avatars).call
        lines = [_LINES[r.act].format(r.subject is None or call(r.subject)) for r in remarks]
        return " ".join(lines if to is None else [f"Hear me, {call(to)}.", *lines])[:500]
