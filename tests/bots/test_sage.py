"""The sage's play, on the compiled rules. Seeds are fixed, so no test here can fail by chance."""

from collections import Counter

import pytest

from nightwolf_client import Channel, Kind, Naive, Outcome, Role, Sage, house_rules
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act, Ground
from nightwolf_client.simulation.match import Match
from tests import sparring

STANDARD = house_rules(reentry=False)


def games(count, innocents=Sage, nightwolves=Sage, rules=STANDARD):
    matches = [Match(seed, rules, innocents, nightwolves) for seed in range(count)]
    for match in matches:
        match.play()
        assert match.lapses == []
    return [match.table for match in matches]


def won(tables, outcome):
    return sum(table.outcome is outcome for table in tables) / len(tables)


def acts(table, message):
    remarks = hear(message.text, message.sender, table.record.avatars)
    return {(remark.act, remark.subject) for remark in remarks}


def claimants(table):
    spoken = (message for message in table.messages if message.channel is Channel.LONGHOUSE)
    return list(dict.fromkeys(m.sender for m in spoken if (Act.CLAIM, None) in acts(table, m)))


@pytest.fixture(scope="module")
def among_sages():
    return games(200)


def test_sage_innocents_beat_a_naive_pack_and_a_sage_pack_does_far_better(among_sages):
    against_naive = games(100, nightwolves=Naive)
    assert won(against_naive, Outcome.INNOCENTS) >= 0.75
    assert won(among_sages, Outcome.NIGHTWOLVES) > won(against_naive, Outcome.NIGHTWOLVES) + 0.3
    assert won(among_sages, Outcome.INNOCENTS) > 2 / 32


@pytest.mark.parametrize("pack", sparring.PACKS)
def test_sage_innocents_do_ten_times_better_than_chance_against_other_packs(pack):
    assert won(games(150, nightwolves=pack), Outcome.INNOCENTS) > 10 / 32


def test_a_sage_pack_does_not_waste_its_votes_on_a_table_that_is_split():
    assert won(games(40, innocents=Naive), Outcome.NIGHTWOLVES) > 0.9


def test_a_sage_pack_hides_among_innocents_who_reason_otherwise():
    assert won(games(40, innocents=sparring.Drilled), Outcome.INNOCENTS) < 0.2


def test_the_pack_bluffs_counter_claims_and_gives_up_its_own(among_sages):
    seen = Counter()
    for table in among_sages:
        roles = [Role.of(seat, table.dealt) for seat in claimants(table)]
        assert roles.count(Role.NIGHTWOLF) <= 1
        seen["bluff"] += roles[:1] == [Role.NIGHTWOLF]
        seen["counter-claim"] += roles == [Role.SEERESS, Role.NIGHTWOLF]
        seen["sacrifice"] += any(
            target in day.purged and Role.of(voter, table.dealt) is Role.NIGHTWOLF
            for day in table.record.days
            if day.purge and day.purge.was_nightwolf
            for voter, target in day.ballots.items()
        )
    assert min(seen[each] for each in ("bluff", "counter-claim", "sacrifice")) >= 10, seen


def test_the_pack_takes_a_seeress_who_has_no_rival_that_night(among_sages):
    unopposed = [
        table
        for table in among_sages
        if [Role.of(seat, table.dealt) for seat in claimants(table)] == [Role.SEERESS]
    ]
    assert len(unopposed) > 20
    for table in unopposed:
        claim = next(m for m in table.messages if (Act.CLAIM, None) in acts(table, m))
        day = table.record.days[claim.day - 1]
        assert day.dawn is None or claim.sender in day.taken | day.purged


def test_a_seeress_tells_only_what_she_saw(among_sages):
    told = 0
    for table in among_sages:
        for message in table.messages:
            if Role.of(message.sender, table.dealt) is Role.NIGHTWOLF:
                continue
            scans = {(s.target, s.is_nightwolf) for s in table.known[message.sender].scans}
            for act, subject in acts(table, message):
                if act in (Act.SAW_NIGHTWOLF, Act.SAW_INNOCENT):
                    told += 1
                    assert (subject, act is Act.SAW_NIGHTWOLF) in scans
    assert told > 100


def test_a_seeress_neither_scans_a_player_twice_nor_votes_for_one_she_has_cleared(among_sages):
    against = ballots = 0
    for table in among_sages:
        seeress = table.dealt.seeresses.bit_length() - 1
        scans = table.known[seeress].scans
        assert len({scan.target for scan in scans[:4]}) == len(scans[:4])
        for day in table.record.days:
            cleared = {s.target for s in scans if s.day < day.number and not s.is_nightwolf}
            if cleared and seeress in (day.ballots or ()):
                against, ballots = against + (day.ballots[seeress] in cleared), ballots + 1
    assert against < ballots / 50


def test_a_claim_that_only_clears_may_be_a_lie(among_sages):
    liars = [
        message
        for table in among_sages
        for message in table.messages
        if Role.of(message.sender, table.dealt) is Role.NIGHTWOLF
        if {act for act, _ in acts(table, message)} == {Act.CLAIM, Act.SAW_INNOCENT}
    ]
    assert len(liars) > 10


def test_on_the_first_two_days_a_nightwolf_talks_and_nominates_as_much_as_anyone(among_sages):
    seats, deeds = Counter(), Counter()
    for table in among_sages:
        second = table.record.days[1]
        for seat in second.ballots:
            is_nightwolf = Role.of(seat, table.dealt) is Role.NIGHTWOLF
            said = [m for m in table.messages if m.sender == seat and m.day <= 2]
            seats[is_nightwolf] += 1
            deeds[is_nightwolf, "said"] += any(m.channel is Channel.LONGHOUSE for m in said)
            deeds[is_nightwolf, "named"] += seat in second.nominations
    for deed in ("said", "named"):
        rates = [deeds[side, deed] / seats[side] for side in (False, True)]
        assert rates[0] == pytest.approx(rates[1], abs=0.06)


def test_the_last_call_of_a_discussion_is_how_the_table_votes(among_sages):
    calls = Counter()
    for table in among_sages:
        day = table.record.days[1]
        said = (m for m in table.messages if (m.day, m.channel) == (2, Channel.LONGHOUSE))
        heard = (remark for m in said for remark in hear(m.text, m.sender, table.record.avatars))
        called = [remark.subject for remark in heard if remark.ground is Ground.SETTLED]
        calls[called[-1] in day.purged] += 1
    assert calls[True] > 9 * calls[False]


@pytest.mark.parametrize(
    "changes",
    [
        {"seats": 7},
        {"seats": 7, "nightwolves": 3, "seeresses": 0},
        {"seats": 8, "nightwolves": 1, "seeresses": 4, "doctors": 3, "dead_listen": True},
        {"seats": 13, "seeresses": 2, "doctors": 2, "whispers": True},
        {"seats": 13},
    ],
)
def test_sages_lose_no_move_under_any_rules_with_re_entry(changes):
    tables = games(12, rules=house_rules(**changes))
    assert any(table.record.returned for table in tables)


@pytest.mark.long
def test_sages_find_a_naive_pack_at_the_largest_table():
    (table,) = games(1, nightwolves=Naive, rules=house_rules(seats=64, reentry=False))
    assert table.outcome is Outcome.INNOCENTS


@pytest.mark.rule("R1")
def test_a_sage_weighs_the_bond_against_its_chances():
    decisions = Counter(
        move.kind for table in games(30, rules=house_rules()) for move in table.played
    )
    assert min(decisions[Kind.REENTER], decisions[Kind.DECLINE]) > 5


def test_a_sage_that_is_started_afresh_votes_as_it_would_have():
    class Twinned(Sage):
        def vote(self, view, choices):
            fresh = Sage()
            fresh.lot = self.lot
            chosen = super().vote(view, choices)
            assert fresh.vote(view, choices) == chosen
            return chosen

    assert games(5, Twinned, Twinned, house_rules())
