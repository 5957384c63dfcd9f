"""A person among sages."""

import pytest

from nightwolf_client import Channel, Kind, Phase, Role, Sage, house_rules
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act
from nightwolf_client.simulation.match import Match


def play(seed, role, line, *, day=2, phase=Phase.DISCUSSION):
    """The first living seat with this role says one line, at its first turn, and no more."""
    said = []

    class Person(Sage):
        def speak(self, view):
            if view.day != day or view.phase is not phase:
                return super().speak(view) if view.day > day else None
            people = (seat for seat in sorted(view.living) if table.known[seat].role is role)
            if view.seat != next(people, None):
                return super().speak(view)
            if said:
                return None
            said.append((view.seat, *line(view, table)))
            return said[0][-1]

    match = Match(seed, house_rules(reentry=False), Person, Person)
    table = match.table
    match.play()
    assert match.lapses == []
    if not said:
        return None
    person, subject, text = said[0]
    talk = [message for message in table.messages if message.day == day]
    after = talk[[message.text for message in talk].index(text) + 1 :]
    return table, person, subject, after


def plays(count, *arguments, **options):
    return [game for seed in range(count) if (game := play(seed, *arguments, **options))]


def naming(template, role=Role.INNOCENT, spell=str):
    def line(view, table):
        seat = max(s for s in view.living - {view.seat} if table.known[s].role is role)
        return seat, template.format(spell(view.avatars[seat]))

    return line


@pytest.mark.parametrize("spell", [str, str.upper, lambda name: name.lower() + name[-1]])
def test_the_table_purges_the_nightwolf_that_a_person_has_scanned(spell):
    line = naming("i am the seeress, {} is a wolf", Role.NIGHTWOLF, spell)
    games = plays(12, Role.SEERESS, line)
    hits = [subject in table.record.days[1].purged for table, _, subject, _ in games]
    assert sum(hits) > 0.6 * len(hits)


@pytest.mark.parametrize("day", [1, 2, 3])
@pytest.mark.parametrize("role", [Role.INNOCENT, Role.NIGHTWOLF])
@pytest.mark.parametrize("template", ["{} is a wolf", "{}, what do you think?", "I trust {}"])
def test_a_sage_answers_a_person_who_names_it(template, role, day):
    for table, _, subject, after in plays(4, Role.INNOCENT, naming(template, role), day=day):
        answers = [m for m in after if (m.sender, m.channel) == (subject, Channel.LONGHOUSE)]
        assert answers
        if template.endswith("wolf"):
            remarks = [r.act for m in answers for r in hear(m.text, subject, table.record.avatars)]
            assert Act.DENY in remarks


def test_a_claim_that_is_taken_back_the_same_day_counts_for_nothing():
    line = naming("I am the seeress, {} is a wolf. No, I was lying. I am not the seeress")
    games = plays(20, Role.INNOCENT, line)
    purged = [
        table.record.days[1].purged & {person, subject} for table, person, subject, _ in games
    ]
    assert sum(map(bool, purged)) < len(games) / 2


@pytest.mark.parametrize(
    ("day", "text"), [(2, "who should we vote for?"), (1, "any plan?"), (1, "I am the seeress")]
)
def test_a_word_to_the_whole_table_is_answered(day, text):
    for table, person, _, after in plays(6, Role.INNOCENT, lambda *_: (None, text), day=day):
        assert any(table.record.avatars[person] in message.text for message in after)


def test_a_persons_accusation_sways_an_undecided_table():
    games = plays(60, Role.INNOCENT, naming("I suspect {}"))
    swayed = sum(subject in table.record.days[1].purged for table, _, subject, _ in games)
    assert swayed > 2 * len(games) / 11


def test_a_person_leads_the_pack():
    games = plays(6, Role.NIGHTWOLF, naming("let's take {}"), day=1, phase=Phase.COUNCIL)
    assert len(games) == 6
    for table, _, subject, _ in games:
        hunts = {move.target for move in table.played if (move.day, move.kind) == (1, Kind.HUNT)}
        assert hunts == {subject}


def test_an_innocent_who_never_speaks_and_votes_at_random_is_not_made_a_scapegoat():
    def is_aloof(view):
        return view.seat == aloof

    class Mixed(Sage):
        def speak(self, view):
            return None if is_aloof(view) else super().speak(view)

        def vote(self, view, choices):
            return self.lot.choice(choices) if is_aloof(view) else super().vote(view, choices)

    purged = purges = 0
    for seed in range(100):
        match = Match(seed, house_rules(reentry=False), Mixed, Sage)
        aloof = [known.role for known in match.table.known].index(Role.INNOCENT)
        match.play()
        innocents = [d.purge.seat for d in match.table.record.days if d.purge]
        innocents = [
            seat for seat in innocents if Role.of(seat, match.table.dealt) is Role.INNOCENT
        ]
        purged, purges = purged + (aloof in innocents), purges + len(innocents)
    assert purged < 1.5 * purges / 8
