"""What a house bot makes of its view: whom it suspects, and whom it names in a move."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from nightwolf_client import Channel, Kind, Message, View

_ACCUSING = re.compile(r"wolf|wolves|suspect|purge|vote|liar|lying|watch", re.IGNORECASE)
_CLEARING = re.compile(r"innocent|\btrust", re.IGNORECASE)
_CLAIMING = re.compile(r"\bseer|\bscan", re.IGNORECASE)
_CERTAIN = 100


@lru_cache(maxsize=64)
def _called(names: tuple[str, ...]) -> dict[str, int]:
    """Each seat, by the first word of its name that is in no other."""
    words = [re.findall(r"\w+", name.casefold()) for name in names]
    uses = Counter(word for name in words for word in set(name))
    own = ([word for word in name if uses[word] == 1] for name in words)
    return {name[0]: seat for seat, name in enumerate(own) if name}


def named_in(message: Message, view: View) -> list[int]:
    """The living seats, other than the speaker's, that a message names."""
    seats = _called(view.avatars)
    words = re.findall(r"\w+", (message.text or "").casefold())
    named = (seats[word] for word in words if word in seats)
    return [seat for seat in named if seat in view.living and seat != message.sender]


def accuses(message: Message) -> bool:
    return message.channel is Channel.LONGHOUSE and bool(_ACCUSING.search(message.text or ""))


def suspicion(view: View) -> Counter[int]:
    """A score for each seat, from talk, from past ballots, and from what this seat knows."""
    scores: Counter[int] = Counter()
    for message in view.messages:
        text = message.text or ""
        is_claim = bool(_CLAIMING.search(text))
        if message.channel is Channel.LONGHOUSE and (is_claim or message.day == view.day):
            sign = 1 if accuses(message) else -1 if _CLEARING.search(text) else 0
            scores.update(dict.fromkeys(named_in(message, view), sign * (5 if is_claim else 1)))
    for day in view.days:
        if day.purge and day.ballots:
            voters = [voter for voter, target in day.ballots.items() if target == day.purge.seat]
            scores.update(dict.fromkeys(voters, -2 if day.purge.was_nightwolf else 1))
    for scan in view.scans:
        scores[scan.target] = _CERTAIN if scan.is_nightwolf else -_CERTAIN
    scores.subtract(dict.fromkeys(view.pack, 4))
    scores[view.seat] = -2 * _CERTAIN
    return scores


def suspect(view: View, among: Iterable[int], lot: Random) -> int:
    scores = suspicion(view)
    return max(sorted(among), key=lambda seat: scores[seat] + 3 * lot.random())


def agreed_prey(view: View) -> int | None:
    """The last innocent named in tonight's council, so that a person can lead the pack."""
    council = (m for m in view.messages if (m.channel, m.day) == (Channel.NIGHTWOLF, view.day))
    named = [
        seat for message in council for seat in named_in(message, view) if seat not in view.pack
    ]
    return named[-1] if named else None


def prey(view: View, lot: Random) -> int:
    """The agreed prey, or else one who has claimed to be the seeress, or else any innocent."""
    if (agreed := agreed_prey(view)) is not None:
        return agreed
    innocents = view.living - view.pack
    claims = (
        m
        for m in view.messages
        if m.channel is Channel.LONGHOUSE and _CLAIMING.search(m.text or "")
    )
    return lot.choice(sorted(innocents & {message.sender for message in claims} or innocents))


def ward(view: View, lot: Random) -> int | None:
    """Whom a doctor guards tonight, if it has yet to choose: whoever it trusts most, or any."""
    if Kind.PROTECT not in view.choices or Kind.PROTECT in view.moves:
        return None
    scores = suspicion(view)
    scores[view.seat] = 0
    return min(sorted(view.choices[Kind.PROTECT]), key=lambda seat: scores[seat] + 3 * lot.random())


def choose_move(view: View, accused: int, lot: Random) -> tuple[Kind, int | None] | None:
    """One of the view's legal moves, if the bot wants to make any. It nominates only `accused`."""
    choices = view.choices
    if Kind.VOTE in choices:
        nominee = suspect(view, choices[Kind.VOTE], lot)
        return Kind.VOTE, None if suspicion(view)[nominee] <= -_CERTAIN else nominee
    if Kind.HUNT in choices:
        return Kind.HUNT, prey(view, lot)
    if Kind.SCAN in choices:
        unknown = choices[Kind.SCAN] - {scan.target for scan in view.scans}
        return Kind.SCAN, suspect(view, unknown or choices[Kind.SCAN], lot)
    if Kind.NOMINATE in choices and accused not in view.today.nominees:
        is_sure = suspicion(view)[accused] >= _CERTAIN
        return (Kind.NOMINATE, accused) if is_sure or len(view.today.nominees) < 2 else None
    return None
