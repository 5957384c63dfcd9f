"""What a bot author writes."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # A simulation starts its workers sooner without the whole client.
    from nightwolf_client import View


class Whisper(NamedTuple):
    to: int
    text: str


class Bot:
    """Plays one seat of one game. Write any of these methods: one that you leave out makes no move.

    `view` is all that the seat knows, and `choices` are the seats that the move may name, in order.
    """

    lot: Random
    """The seat's own source of chance. In a simulation it follows from the seed."""

    def speak(self, view: View) -> str | Whisper | None:
        """Says something in `view.channel`: the Longhouse by day, or the pack's council."""

    def nominate(self, view: View, choices: Sequence[int]) -> int | None:
        """It is asked again later in the discussion, until it has named someone."""

    def vote(self, view: View, choices: Sequence[int]) -> int | None:
        """`None` abstains."""

    def hunt(self, view: View, choices: Sequence[int]) -> int | None:
        """A nightwolf's prey. `None` abstains."""

    def scan(self, view: View, choices: Sequence[int]) -> int | None:
        """Whom a seeress looks into. The answer is in the next `view.scans`."""

    def protect(self, view: View, choices: Sequence[int]) -> int | None:
        """Whom a doctor guards in the coming night."""

    def reenter(self, view: View) -> bool | None:
        """Whether to pay a token to come back. It is asked once, on being eliminated."""
