"""The sage's moves and talk. By day a nightwolf goes through the same steps as an innocent."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from nightwolf_client import Channel, View
from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.sage import claims, pack, reasons
from nightwolf_client.bots.sage.manners import Approach, Manners
from nightwolf_client.bots.sage.notes import Notes
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.sage.prospects import is_worth_returning
from nightwolf_client.bots.talk.remarks import Act, Remark
from nightwolf_client.bots.talk.voice import Voice

_SPEAKERS = 3
"""How many give their own view each day, on average, however large the table."""
_MOST_NOMINEES = 4
_HOLDS_BACK = 0.25
"""The chance that a sage saves its nomination, in case of late news."""
_WHIM = 0.12
_SHIELDING = 0.08
"""What a nightwolf takes off a packmate's suspicion. It is the tell that a person can find."""
_CLEARED = 0.2


class Mood:
    """One day's. It is drawn in the same way for every role."""

    def __init__(self, view: View, lot: Random) -> None:
        self.day = view.day
        self.whims = [_WHIM * lot.random() for _ in view.avatars]
        self.has_a_view = lot.random() < _SPEAKERS / len(view.living)
        self.holds_back = lot.random() < _HOLDS_BACK
        self.manners = Manners()
        self.turns = 0
        self.called: set[int] = set()


class Sage(Bot):
    """Weighs every possible deal against the ballots, purges, counts and claims."""

    _last_mood: Mood | None = None

    def suspicions(self, view: View) -> list[float]:
        """For each seat, the chance that it is a nightwolf, by all that this seat knows."""
        if view.pack:
            return [float(seat in view.pack) for seat in range(len(view.avatars))]
        belief, old_pack = self._look(view).belief, self._notes.old_pack(view)
        known = claims.scans(view) | dict.fromkeys(old_pack, True)
        return belief.knowing(known | {view.seat: False})

    def speak(self, view: View) -> str | None:
        outlook, mood, listener = self._look(view), self._mood(view), None
        mood.turns += 1
        if view.channel is Channel.NIGHTWOLF:
            remarks = pack.counsel(outlook)
        elif claim := claims.news(outlook):
            remarks = claim
        elif approach := mood.manners.owed(outlook):
            remarks, listener = self._answer(outlook, approach), approach.speaker
        else:
            remarks = self._own_view(outlook, mood) or self._call(outlook, mood)
        return self._voice.say(remarks, view, to=listener) if remarks else None

    def nominate(self, view: View, choices: Sequence[int]) -> int | None:
        outlook, nominees = self._look(view), view.today.nominees
        if (chosen := self._choice(outlook, choices)) not in nominees:
            return chosen
        if self._mood(view).holds_back:
            return None
        return self._suspect(outlook, choices if len(nominees) < _MOST_NOMINEES else nominees)

    def vote(self, view: View, choices: Sequence[int]) -> int | None:
        return self._choice(self._look(view), choices)

    def hunt(self, view: View, choices: Sequence[int]) -> int | None:
        return pack.prey(self._look(view), choices).subject

    def scan(self, view: View, choices: Sequence[int]) -> int:
        """The most doubtful. A trusted player may be dead by dawn, and a sure one is no news."""
        chances, whims = self.suspicions(view), self._mood(view).whims
        return min(choices, key=lambda seat: abs(chances[seat] - 0.55) + whims[seat] / 10)

    def protect(self, view: View, choices: Sequence[int]) -> int:
        """Whomever the pack fears most, but not always, or it would simply look elsewhere."""
        outlook, chances = self._look(view), self.suspicions(view)
        claimants = outlook.notes.claims.keys() - view.returned
        fears = [(1.01 - chances[seat]) ** 4 * (30 if seat in claimants else 1) for seat in choices]
        return self.lot.choices(choices, fears)[0]

    def reenter(self, view: View) -> bool:
        return is_worth_returning(self._look(view))

    # Whom it suspects

    def _choice(self, outlook: Outlook, among: Iterable[int]) -> int | None:
        """Whom it would vote for."""
        others = [seat for seat in among if seat != outlook.view.seat]
        if not others:
            return None
        scapegoat = pack.scapegoat(outlook, others) if outlook.view.pack else None
        return outlook.choice(others) if scapegoat is None else scapegoat

    def _suspect(self, outlook: Outlook, among: Iterable[int]) -> int:
        """Its own. A nightwolf reckons as it would if it were what it says."""
        view, whims = outlook.view, self._mood(outlook.view).whims
        if view.pack:
            pretence = outlook.notes.claims.get(view.seat, {}) | {view.seat: False}
            chances = outlook.belief.knowing(pretence)
        else:
            chances = self.suspicions(view)
        shield = 1 if 2 * len(view.pack & view.living) >= len(view.living) else _SHIELDING
        return max(
            (seat for seat in among if seat != view.seat),
            key=lambda seat: chances[seat] + whims[seat] - shield * (seat in view.pack),
        )

    # What it says

    def _own_view(self, outlook: Outlook, mood: Mood) -> list[Remark]:
        view = outlook.view
        has_a_view = mood.has_a_view or (
            mood.turns == 1 and outlook.notes.old_pack(view) & view.living
        )
        mood.has_a_view = False
        if not has_a_view or view.seat in outlook.accusations:
            return []
        if view.day == 1:
            return [Remark(Act.GREET)]
        return [reasons.accusation(outlook, self._suspect(outlook, view.living))]

    def _call(self, outlook: Outlook, mood: Mood) -> list[Remark]:
        """The table's choice gets the last word, twice, so that a person cannot miss it."""
        view = outlook.view
        if view.day == 1 or mood.turns < 3 or outlook.favourite(view.living) == view.seat:
            return []
        chosen = self._choice(outlook, view.living)
        if (
            chosen is None
            or chosen in mood.called
            or outlook.notes.last_accused == (chosen, chosen)
        ):
            return []
        mood.called.add(chosen)
        return reasons.call_to_vote(outlook, chosen)

    def _answer(self, outlook: Outlook, approach: Approach) -> list[Remark]:
        view, about, accusations = outlook.view, approach.about, outlook.accusations
        if approach.is_accusation:
            if view.day == 1 or view.seat in accusations:
                return [Remark(Act.DENY)]
            # It brings in no new name, or every answer would call for another.
            named = {approach.speaker, *accusations.values()} & view.living
            return [Remark(Act.DENY), reasons.accusation(outlook, self._suspect(outlook, named))]
        if view.day == 1:
            return [Remark(Act.GREET)]
        suspect = self._suspect(outlook, view.living)
        if about is not None and outlook.chances[about] < _CLEARED:
            return [reasons.vouching(outlook, about), reasons.accusation(outlook, suspect)]
        if about is not None and outlook.chances[about] + _WHIM > outlook.chances[suspect]:
            suspect = about  # It lets itself be persuaded.
        return [reasons.accusation(outlook, suspect)]

    # What it keeps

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
