"""What can be meant by a message, as far as the house bots care."""

from enum import Enum, auto
from typing import NamedTuple


class Act(Enum):
    CLAIM = auto()
    """I am the seeress. It has no subject."""
    RECANT = auto()
    """I am not the seeress. It has no subject, and is only listened for."""
    SAW_NIGHTWOLF = auto()
    """I scanned the subject, a nightwolf. A `CLAIM` comes before it in the same message."""
    SAW_INNOCENT = auto()
    ACCUSE = auto()
    """The subject is a nightwolf, or lies, or should be purged. In council: should be hunted."""
    TRUST = auto()
    """The subject is innocent. In council: should be spared."""
    NAME = auto()
    """The subject is named, greeted or asked something, with no judgement."""
    ASK = auto()
    """A question to the whole table, such as whom to suspect. It has no subject."""
    DENY = auto()
    """I am no nightwolf. It has no subject."""
    GREET = auto()
    """Small talk. It has no subject, and is not listened for."""
    ADVISE = auto()
    """What to do before there is anything to go on. Like a greeting, it is not listened for."""
    AGREE = auto()
    """Assent in council. It has no subject, and is not listened for."""


class Ground(Enum):
    """Why a bot thinks as it does of the subject. Each is true by the public record."""

    HUNCH = auto()
    """No reason at all."""
    NAMED_BY_SEERESS = auto()
    """`other` claims to have scanned the subject."""
    RIVAL_CLAIM = auto()
    """The subject and `other`, who may be the speaker, both claim to be the seeress."""
    LONE_CLAIM = auto()
    """The subject claims to be the seeress, and nobody has shown otherwise."""
    FALSE_CLAIM = auto()
    """The subject's claimed scan of `other`, who may be the speaker, is wrong."""
    PURGED_NIGHTWOLF = auto()
    """The subject voted against `other`, who proved a nightwolf."""
    SPARED_NIGHTWOLF = auto()
    """The subject did not vote against `other`, who proved a nightwolf."""
    VOTED_TOGETHER = auto()
    """The subject voted with `other`, against most of the table."""
    STRAYED = auto()
    """The subject's last ballot went another way than most."""
    RETURNED = auto()
    """The subject has come back from the dead, as nobody knows what."""
    OTHERS_CLEARED = auto()
    """The count of nightwolves leaves few others that it could be."""
    BACKING = auto()
    """`other` has spoken against the subject today, and the speaker goes along."""
    NOMINATED_INNOCENT = auto()
    """The subject nominated `other`, who proved innocent."""
    SETTLED = auto()
    """It is the table's choice, and a split vote serves the pack. Any call to vote is heard so."""
    REMEMBERED = auto()
    """The speaker was a nightwolf before re-entering, and the subject was in that pack."""
    NAMED_BY_DESERTER = auto()
    """`other`, who proved a nightwolf and has re-entered, has named the subject."""


class Remark(NamedTuple):
    act: Act
    subject: int | None = None
    ground: Ground = Ground.HUNCH
    other: int | None = None
    is_flat: bool = False
    """Whether a heard `ACCUSE` or `TRUST` gives the subject's side as a fact, as a seeress might.

    A guess, a call to vote and a charge of lying are not flat.
    """
