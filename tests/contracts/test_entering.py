"""A tournament before its start, and one that cannot finish."""

import ape
import pytest

from nightwolf_client import KeyWallet
from nightwolf_client.chain.tournaments import Stage
from tests.contracts import sending
from tests.contracts.bank import DAY, TOKEN
from tests.contracts.sending import next_timestamp, read, send, set_next_timestamp
from tests.contracts.tournament import plan

pytestmark = pytest.mark.rule("C1")


def stage_at(tournament, time):
    set_next_timestamp(time)
    sending.mine()
    return tournament.books.stage


def test_an_attested_profile_creates_a_tournament(new_tournament, crowd, tournaments):
    first, second = new_tournament(0), new_tournament(0, name="Þ" * 60, fee=TOKEN, rounds=9)
    created = first.creation.emitted("TournamentCreated")
    assert created == [(1, crowd[0].address, "Winter Nights", first.plan)]
    assert (second.id, read(tournaments, "count"), second.books.plan) == (2, 2, second.plan)
    assert (first.books.stage, first.books.round) == (Stage.OPEN, 1)


@pytest.mark.parametrize(
    ("error", "changes"),
    [
        ("BadTournamentName", {"name": ""}),
        ("BadTournamentName", {"name": "a" * 121}),
        ("FeeTooSmall", {"fee": TOKEN - 1}),
        ("BadRounds", {"rounds": 0}),
        ("BadRounds", {"rounds": 10}),
        ("BadPause", {"pause": 7 * DAY + 1}),
        ("NotSignedByWallet", {"signer": KeyWallet()}),
    ],
)
def test_its_plan_has_limits(new_tournament, tournaments, error, changes):
    with ape.reverts(getattr(tournaments, error)):
        new_tournament(0, **changes)


def test_a_plan_can_be_checked_before_it_is_signed(tournaments, anyone):
    send(tournaments, "checkPlan", "Y", plan(), sender=anyone)
    with ape.reverts(tournaments.BadRounds, rounds=10):
        send(tournaments, "checkPlan", "Yule", plan(rounds=10), sender=anyone)


def test_it_starts_within_ninety_days(new_tournament, tournaments):
    now = next_timestamp() + 100
    for ahead in (0, 90 * DAY + 1):
        set_next_timestamp(now)
        with ape.reverts(tournaments.BadStart, startsAt=now + ahead):
            new_tournament(0, starts_at=now + ahead)
    for ahead in (1, 90 * DAY):
        set_next_timestamp(now)
        new_tournament(0, name="Y", starts_at=now + ahead, pause=7 * DAY)


@pytest.mark.rule("S3")
def test_organisers_and_entrants_are_attested(new_tournament, issuer, identity, crowd):
    tournament = new_tournament(0)
    issuer.revoke(read(identity, "attestationOf", crowd[0]))
    with ape.reverts(identity.NotAttested, wallet=crowd[0].address):
        tournament.enter(crowd[0])
    with ape.reverts(identity.NotAttested, wallet=crowd[0].address):
        new_tournament(0)


def test_an_entrant_stakes_the_fee_once_and_is_public(new_tournament, tournaments, crowd, bank):
    tournament = new_tournament(1)
    assert tournament.enter(crowd[1]).emitted("Entered") == [(1, crowd[1].address)]
    assert tournament.books.entrants == [each.address for each in crowd[:2]]
    assert bank.balance(tournaments) == 4 * TOKEN
    with ape.reverts(tournaments.AlreadyEntered, wallet=crowd[1].address):
        tournament.enter(crowd[1])


def test_a_fee_is_for_one_tournament(new_tournament, token, crowd):
    first, second = new_tournament(0), new_tournament(0)
    with ape.reverts(token.ERC3009InvalidSignature):
        second.submit("enter", first.fee(crowd[1]))


@pytest.mark.parametrize("leaver", [0, 1, 2])
def test_an_entrant_may_leave_until_the_start(new_tournament, tournaments, crowd, bank, leaver):
    tournament, wallet = new_tournament(3), crowd[leaver]
    with ape.reverts(tournaments.NotSignedByWallet, wallet=wallet.address):
        tournament.submit("leave", wallet, tournament.leaving(crowd[5]))
    assert tournament.leave(wallet).emitted("FeeRefunded") == [(1, wallet.address)]
    assert sorted([*tournament.books.entrants, wallet.address]) == sorted(
        w.address for w in crowd[:3]
    )
    assert bank.balance(wallet) == 2 * TOKEN
    with ape.reverts(tournaments.NotAnEntrant, wallet=wallet.address):
        tournament.leave(wallet)


def test_entries_close_at_the_start(new_tournament, tournaments, crowd):
    tournament = new_tournament(13)
    with ape.reverts(tournaments.WrongTournamentStage, stage=Stage.OPEN):
        tournament.submit("refund", crowd[0])
    assert stage_at(tournament, tournament.plan.starts_at - 1) is Stage.OPEN
    assert stage_at(tournament, tournament.plan.starts_at) is Stage.RUNNING
    for attempt in (tournament.enter, tournament.leave, lambda w: tournament.submit("refund", w)):
        with ape.reverts(tournaments.WrongTournamentStage, stage=Stage.RUNNING):
            attempt(crowd[0])


def test_there_is_room_for_169(new_tournament, newcomers, tournaments):
    tournament, [*others, last] = new_tournament(64), newcomers(106)
    for wallet in others:
        tournament.enter(wallet)
    with ape.reverts(tournaments.TournamentFull):
        tournament.enter(last)


@pytest.mark.rule("C3")
@pytest.mark.parametrize(
    "trouble", ["twelve entrants", "no call", "no second table", "void final", "forfeit final"]
)
def test_one_that_cannot_finish_refunds_every_fee(
    new_tournament, tournaments, crowd, bank, trouble
):
    entrants = crowd[: 12 if trouble == "twelve entrants" else 14]
    tournament = new_tournament(len(entrants))
    start = tournament.plan.starts_at
    match trouble:
        case "twelve entrants":
            set_next_timestamp(start)
        case "no call":
            assert stage_at(tournament, start + DAY - 1) is Stage.RUNNING
            set_next_timestamp(start + DAY)
        case "no second table":
            tournament.call(14)
            table = tournament.table(entrants[:7]).deal()
            assert stage_at(tournament, start + DAY) is Stage.RUNNING
            table.submit("voidSilent")
        case _:
            tournament.call(0)
            [final] = tournament.seat(entrants[:13])
            final.finish() if trouble == "void final" else final.fall_silent()
            assert final.emitted("TournamentCancelled") == [(1,)]
    for wallet in entrants:
        tournament.submit("refund", wallet)
    assert [bank.balance(wallet) for wallet in entrants] == [2 * TOKEN] * len(entrants)
    assert (bank.balance(tournaments), tournament.books.stage) == (0, Stage.CANCELLED)
    with ape.reverts(tournaments.NotAnEntrant, wallet=entrants[0].address):
        tournament.submit("refund", entrants[0])
    with ape.reverts(tournaments.WrongTournamentStage, stage=Stage.CANCELLED):
        tournament.call(7)
