"""A tournament's times in words. They come from the clock, and never from a running game."""

import time
from dataclasses import dataclass

from nightwolf_client.althing.standings import TIME_TO_TURN_UP, Stage, Summary
from nightwolf_dashboard.words import duration, plural, round_name

_DAY = 24 * 3_600
_STAGES = {
    Stage.OPEN: ("Open to entries", "good"),
    Stage.RUNNING: ("Under way", "gold"),
    Stage.FINISHED: ("Finished", ""),
    Stage.CANCELLED: ("Cancelled", "bad"),
}


@dataclass(frozen=True)
class Schedule:
    now: int
    """Chain time."""

    @property
    def grace(self) -> str:
        return duration(TIME_TO_TURN_UP)

    def stage(self, tournament: Summary) -> tuple[str, str]:
        """Its name, and the class of its tag."""
        return _STAGES[tournament.stage]

    def on_the_wall(self, chain_time: int) -> int:
        """A local chain's clock stands still while it is stopped."""
        return round((time.time() + chain_time - self.now) / 60) * 60

    def next_up(self, tournament: Summary) -> str:
        """Such as "Round 2 is due in 5 min"."""
        name = round_name(tournament.round, is_final=tournament.round > tournament.rounds)
        ahead = tournament.due_at - self.now
        when = f"is due in {roughly(ahead)}" if ahead > 0 else f"fell due {roughly(-ahead)} ago"
        return f"{name.capitalize()} {when}"

    def pause(self, tournament: Summary) -> str:
        days, rest = divmod(tournament.pause, _DAY)
        return f"{plural(days, 'day', 'days') if days else ''} {duration(rest)}".strip() or "None"


def roughly(seconds: int) -> str:
    if seconds >= 2 * _DAY:
        return f"{round(seconds / _DAY)} days"
    return duration(round(seconds / 60) * 60) if seconds >= 60 else "under a minute"
