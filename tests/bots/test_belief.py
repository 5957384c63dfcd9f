"""The sage's probabilities."""

import pytest

from nightwolf_client import Deck, Purge, Role, Sage, house_rules
from nightwolf_client.bots.sage import belief
from nightwolf_client.bots.sage.belief import Belief
from nightwolf_client.bots.sage.facts import Facts, Report, Story
from nightwolf_client.simulation.match import Match

DECK = Deck(13, 4, 1, 0)
FIRST_NIGHT = Facts(taken=frozenset({12}))


def chances(*days):
    return Belief(Story(DECK, days)).chances


def vote(purge, strays=(), to=11):
    """Day 2, when all but the strays vote with the table. Seat 10 is then taken."""
    ballots = tuple(
        (seat, to if seat in (purge.seat, *strays) else purge.seat) for seat in range(12)
    )
    return Facts(ballots=ballots, purge=purge, taken=frozenset({10}))


def claim(speaker, subject):
    return Report(speaker), Report(speaker, subject, is_nightwolf=True)


def test_at_first_all_are_alike_but_for_what_a_seat_knows_itself():
    first = Belief(Story(DECK, (Facts(),)))
    assert first.chances == pytest.approx([4 / 13] * 13)
    assert first.knowing({0: False, 1: True}) == pytest.approx([0, 1] + [3 / 11] * 11, abs=1e-3)


@pytest.mark.rule("P7")
def test_the_count_tells_the_faction_of_the_nights_prey():
    innocent = chances(FIRST_NIGHT, Facts(purge=Purge(0, False, 4, 7)))
    packmate = chances(FIRST_NIGHT, Facts(purge=Purge(0, False, 3, 8)))
    assert innocent == pytest.approx([0] + [4 / 11] * 11 + [0], abs=1e-9)
    assert packmate == pytest.approx([0] + [3 / 11] * 11 + [1], abs=1e-9)


@pytest.mark.rule("R3")
def test_one_who_returns_is_a_nightwolf_by_the_packs_share_of_the_living():
    back = Facts(purge=Purge(0, True, 3, 8), back_at_dusk=frozenset({12}))
    assert chances(FIRST_NIGHT, back)[12] == pytest.approx(3 / 11)


def test_a_pack_of_dissenters_is_suspected_and_a_lone_one_hardly():
    lone = chances(FIRST_NIGHT, vote(Purge(0, False, 4, 7), [1]), Facts())
    bloc = chances(FIRST_NIGHT, vote(Purge(0, True, 3, 8), [1, 2, 3]), Facts())
    assert lone[1] == pytest.approx(lone[2], abs=0.1)
    assert min(bloc[1:4]) > 0.9


def test_a_lone_claim_is_believed_and_a_disproved_one_condemns_its_maker():
    assert chances(FIRST_NIGHT, Facts(claim(1, 2)))[2] > 0.8
    disproved = chances(FIRST_NIGHT, Facts(claim(1, 2), purge=Purge(2, False, 4, 7)))
    assert disproved[1] > 0.9


def test_of_two_claimants_one_lies_unless_there_are_two_seeresses():
    days = FIRST_NIGHT, Facts(claim(1, 2) + claim(3, 4))
    one, two = (Belief(Story(DECK._replace(seeresses=count), days)).chances for count in (1, 2))
    assert one[1] + one[3] > 0.95
    assert two[1] + two[3] < 0.6


def test_a_sample_of_worlds_agrees_with_all_of_them(monkeypatch):
    day = vote(Purge(0, True, 3, 8), [1, 2])._replace(back_at_dusk=frozenset({12}))
    days = FIRST_NIGHT, day, Facts(claim(4, 5))
    exact = chances(*days)
    monkeypatch.setattr(belief, "_MOST_WORLDS", 0)
    monkeypatch.setattr(belief, "believe", Belief)
    assert chances(*days) == pytest.approx(exact, abs=0.1)


def test_an_innocents_chances_come_true_about_as_often_as_they_say():
    said = []

    class Noted(Sage):
        def vote(self, view, choices):
            suspicions = self.suspicions(view)
            said.extend((suspicions[seat], match.table.known[seat].role) for seat in view.living)
            return super().vote(view, choices)

    for seed in range(100):
        match = Match(seed, house_rules(reentry=False), Noted, Sage)
        match.play()
    for low, high in ((0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 1.01)):
        band = [(chance, role is Role.NIGHTWOLF) for chance, role in said if low <= chance < high]
        expected, found = (sum(column) / len(band) for column in zip(*band, strict=True))
        assert found == pytest.approx(expected, abs=0.12)
