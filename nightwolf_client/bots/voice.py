"""What house bots say. By day every role draws on the same lines, and nightwolves bluff too."""

from random import Random

from nightwolf_client import Channel, Role, View
from nightwolf_client.bots.judgement import agreed_prey, prey

_GREETINGS = (
    "Hail, all. May we each see the spring.",
    "So many at the fire, and not all of them folk.",
    "Bar the door tonight. I heard howling on the ridge.",
    "I came for the ale, and I mean to live to finish it.",
    "Speak up, all of you. The silent ones worry me.",
    "The dogs will not come inside. They know something.",
    "My mother saw such a winter. Few came out of it.",
    "Let us hear every voice before the dark.",
    "Put more peat on. I want to see your faces.",
    "I have mended nets all day and harmed nobody.",
)
_ACCUSATIONS = (
    "I suspect {}, whose boots were wet at dawn.",
    "Watch {}. That is not the face of one who slept.",
    "{} is too quiet. I would purge there first.",
    "If there is a wolf on this bench, it is {}.",
    "My vote leans to {}, unless I hear better.",
    "The dogs growl at {}. I suspect they are right.",
    "{} agrees with everyone, as a wolf would.",
    "I watched {} count us over, like sheep.",
)
_DEFENCES = (
    "Me? I was snoring by the fire, and you all heard it.",
    "Cast me out and you will be one honest voice poorer.",
    "That is just what I would say, if I had fangs to hide.",
    "I swear on my father's cairn that you are wrong.",
    "Look to the one who points the finger.",
    "Judge me by my ballots, not by gossip.",
)
_CLAIM = "I am the seeress, and the runes show that {} is a nightwolf."
_PROPOSALS = ("Let it be {} tonight.", "{} sees too much.", "I hunger for {}.")
_AGREEMENTS = ("So be it.", "I am with you.", "Quietly, then.")
_TALKATIVE = 0.45
_MOST_SPEAKERS = 6
"""On average, however large the table."""
_BLUFFING = 0.06


def remark(view: View, accused: int, lot: Random) -> str | None:
    """What the bot says in the channel that is open to it, if anything."""
    if view.channel is Channel.NIGHTWOLF:
        if agreed_prey(view) is not None:
            return lot.choice(_AGREEMENTS)
        return lot.choice(_PROPOSALS).format(view.avatars[prey(view, lot)])
    if view.channel is None:
        return None
    is_talkative = lot.random() < min(_TALKATIVE, _MOST_SPEAKERS / len(view.living))
    if view.day == 1:
        return _fresh(_GREETINGS, view, lot) if is_talkative else None
    name = view.avatars[accused]
    has_seen = any(scan.target == accused and scan.is_nightwolf for scan in view.scans)
    may_bluff = view.role is Role.NIGHTWOLF and accused not in view.pack
    if has_seen or (may_bluff and lot.random() < _BLUFFING):
        return _CLAIM.format(name)
    if is_talkative:
        return _fresh(tuple(line.format(name) for line in _ACCUSATIONS), view, lot)
    return None


def defence(view: View, lot: Random) -> str:
    return _fresh(_DEFENCES, view, lot)


def _fresh(lines: tuple[str, ...], view: View, lot: Random) -> str:
    said = {message.text for message in view.messages}
    return lot.choice([line for line in lines if line not in said] or lines)
