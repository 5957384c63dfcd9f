"""The sage's moves."""

from collections.abc import Sequence
from functools import cached_property

from nightwolf_client import Channel, View
from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.sage import claims, pack, stance
from nightwolf_client.bots.sage.notes import Notes
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.sage.prospects import is_worth_returning
from nightwolf_client.bots.sage.speech import speech
from nightwolf_client.bots.sage.stance import Mood
from nightwolf_client.bots.talk.voice import Voice

_MOST_NOMINEES = 4


class Sage(Bot):
    """Weighs every possible deal against the ballots, purges, counts and claims."""

    _last_mood: Mood | None = None

    def suspicions(self, view: View) -> list[float]:
        """For each seat, the chance that it is a nightwolf, by all that this seat knows."""
        return stance.suspicions(self._look(view))

    def speak(self, view: View) -> str | None:
        outlook, mood = self._look(view), self._mood(view)
        if view.channel is Channel.NIGHTWOLF:
            remarks, listener = pack.counsel(outlook, mood.secrets), None
        else:
            remarks, listener = speech(outlook, mood)
        return self._voice.say(remarks, view, to=listener) if remarks else None

    def nominate(self, view: View, choices: Sequence[int]) -> int | None:
        outlook, mood, nominees = self._look(view), self._mood(view), view.today.nominees
        if (chosen := stance.ballot(outlook, choices)) not in nominees:
            return chosen
        if mood.holds_back:
            return None
        is_full = len(nominees) >= _MOST_NOMINEES
        return stance.suspect(outlook, mood, sorted(nominees) if is_full else choices)

    def vote(self, view: View, choices: Sequence[int]) -> int | None:
        return stance.ballot(self._look(view), choices)

    def hunt(self, view: View, choices: Sequence[int]) -> int | None:
        return pack.prey(self._look(view), self._mood(view).secrets, choices).subject

    def scan(self, view: View, choices: Sequence[int]) -> int:
        """The most doubtful. A trusted player may be dead by dawn, and a sure one is no news."""
        chances, secrets = self.suspicions(view), self._mood(view).secrets
        known = claims.scans(view)
        unknown = [seat for seat in choices if seat not in known] or choices
        return min(unknown, key=lambda seat: abs(chances[seat] - 0.55) + secrets[seat] / 100)

    def protect(self, view: View, choices: Sequence[int]) -> int:
        """Whomever the pack fears most, but not always, or it would simply look elsewhere."""
        chances = self.suspicions(view)
        claimants = self._notes.claims.keys() - view.returned
        fears = [(1.01 - chances[seat]) ** 4 * (30 if seat in claimants else 1) for seat in choices]
        return self.lot.choices(choices, fears)[0]

    def reenter(self, view: View) -> bool:
        return is_worth_returning(self._look(view))

    @cached_property
    def _notes(self) -> Notes:
        return Notes()

    @cached_property
    def _voice(self) -> Voice:
        return Voice(self.lot)

    def _look(self, view: View) -> Outlook:
        self._notes.follow(view)
        return Outlook(view, self._notes)

    def _mood(self, view: View) -> Mood:
        if self._last_mood is None or self._last_mood.day != view.day:
            self._last_mood = Mood(view, self.lot)
        return self._last_mood
