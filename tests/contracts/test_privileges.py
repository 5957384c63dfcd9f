"""Who may call what. No key can mint, or take a player's tokens."""

import ape
import pytest
from ape.utils import ZERO_ADDRESS

from nightwolf_client import Phase
from nightwolf_client.chain.deployment import NO_IDENTITY, plan
from nightwolf_client.chain.saga import Outcome, Verdict
from nightwolf_client.chain.structs import ZERO, Mode, Roles
from tests.contracts.bank import TOKEN
from tests.contracts.lobby import house
from tests.contracts.sending import create, read, send

VERDICT = Verdict(Outcome.INNOCENTS, Mode.STANDARD, 0, Roles(), 0, 0, [], 1, 1, 0, ZERO)


@pytest.fixture
def strangers(accounts):
    """Enough that some addresses are above any given one, and some below."""
    return [accounts[number] for number in range(1, 10)]


@pytest.fixture
def office(project, treasury):
    return lambda name: project.Office.at(read(treasury, name))


@pytest.fixture
def hand_over(office):
    def hand_over(name, holder, successor):
        send(office(name), "transferOwnership", successor, sender=holder)
        send(office(name), "acceptOwnership", sender=successor)

    return hand_over


@pytest.mark.as_built
def test_these_are_all_the_functions_that_change_anything(project):
    """A new one belongs in this file, and in the table of privileges in `docs/contracts.md`."""
    expected = {
        "Nightwolf": "open openFriendly openTable deal nominate postBallot openBallot endEarly "
        "closeDiscussion closeVote reveal readmit closeHunt settle finalize proveOmission "
        "voidSilent",
        "Treasury": "deposit giveNotice withdraw claim refund faucet addBond removeBond "
        "admit gather pay forfeit freeze",
        "Lobbies": "create post postBond takeBack cancel refund start spend release",
        "NightwolfToken": "mint approve permit transfer transferFrom transferWithAuthorization "
        "receiveWithAuthorization cancelAuthorization",
        "Office": "transferOwnership acceptOwnership",
        "Profiles": "signUp setAwardAddress",
        "Identity": "present attest multiAttest revoke multiRevoke",
        "Court": "enlist resign returnStake file reply draw postBallot openBallot close hold",
        "Tournaments": "create enter leave refund callRound seat checkIn spend release",
        "Auditor": "",
    }
    for name, functions in expected.items():
        methods = project.get_contract(name).contract_type.mutable_methods
        assert {method.name for method in methods} == set(functions.split())


@pytest.mark.parametrize("mode", ["new_table", "new_staked", "new_friendly"])
def test_only_the_oracle_opens_a_game(request, treasury, strangers, mode):
    table = request.getfixturevalue(mode)()
    function, arguments = table.oracle.next_step()
    for stranger in strangers:
        with ape.reverts(treasury.NotTheOracle, caller=stranger.address):
            table.send(function, *arguments, sender=stranger)


def test_only_the_oracle_moves_a_game_on(new_table, game, anyone):
    table, refused = new_table(), set()

    def close():
        table.run_out()
        for function, arguments in (table.oracle.next_step(), table.oracle.end_early()):
            with ape.reverts(game.NotTheOracle, caller=anyone.address):
                table.submit(function, *arguments)
            refused.add(function)
        table.close()

    table.close()
    close()
    table.take(0)
    table.reenter(0)
    table.nominate(1, 1)
    while table.record.phase < Phase.SETTLED:
        is_idle = table.record.phase in (Phase.DUSK, Phase.COUNCIL)
        table.close() if is_idle and not table.oracle.has_dusk_returns else close()
    steps = "deal endEarly closeDiscussion closeVote reveal readmit closeHunt settle"
    assert refused == set(steps.split())


def test_only_the_oracle_makes_a_lobby_or_removes_bond(lobbies, treasury, bank, strangers):
    bank.add_bond(TOKEN)
    for stranger in strangers:
        with ape.reverts(lobbies.NotTheOracle, caller=stranger.address):
            send(lobbies, "create", 1, stranger, house(), sender=stranger)
        with ape.reverts(treasury.NotTheOracle, caller=stranger.address):
            send(treasury, "removeBond", TOKEN, sender=stranger)


@pytest.mark.parametrize(
    ("contract", "function", "arguments"),
    [
        ("treasury", "admit", [ZERO_ADDRESS, 1, Mode.STANDARD, 0, 13]),
        ("treasury", "gather", [1, VERDICT]),
        ("treasury", "pay", [1, VERDICT, 0]),
        ("treasury", "forfeit", [1, ZERO]),
        ("lobbies", "start", [1, ([], 0, (ZERO, ZERO))]),
        ("lobbies", "spend", [1, VERDICT]),
        ("lobbies", "release", [1]),
        ("tournaments", "seat", [1, 1, 13]),
        ("tournaments", "checkIn", [1, [], ZERO]),
        ("tournaments", "spend", [1, VERDICT]),
        ("tournaments", "release", [1]),
    ],
)
def test_only_the_game_contract_moves_a_games_tokens(
    request, oracle, strangers, contract, function, arguments
):
    contract = request.getfixturevalue(contract)
    for caller in (oracle, *strangers):
        with ape.reverts(contract.NotTheGame, caller=caller.address):
            send(contract, function, *arguments, sender=caller)


@pytest.mark.rule("G1")
def test_only_the_court_freezes_awards_and_only_the_treasury_hands_them_over(
    treasury, court, oracle, strangers
):
    for caller in (oracle, *strangers):
        with ape.reverts(treasury.NotTheCourt, caller=caller.address):
            send(treasury, "freeze", 1, 1, sender=caller)
        with ape.reverts(court.NotTheTreasury, caller=caller.address):
            send(court, "hold", 1, TOKEN, sender=caller)


@pytest.mark.rule("M1")
def test_nobody_but_the_treasury_mints(token, treasury, oracle, strangers):
    assert read(token, "TREASURY").lower() == treasury.address.lower()
    for caller in (oracle, *strangers):
        with ape.reverts(token.NotTheTreasury, caller=caller.address):
            send(token, "mint", caller, TOKEN, sender=caller)


def test_the_token_is_called_wolf(token):
    described = [read(token, each) for each in ("name", "symbol", "decimals")]
    assert described == ["Nightwolf", "WOLF", 18]


def test_the_contracts_are_made_for_each_other(game, treasury, lobbies, tournaments, strangers):
    for stranger in strangers:
        with ape.reverts(game.WrongParts):
            create("Nightwolf", read(game, "AUDITOR"), lobbies, tournaments, sender=stranger)
    with ape.reverts(treasury.ZeroAddress):
        create("Treasury", ZERO_ADDRESS, *[stranger] * 4, 1, sender=stranger)


@pytest.mark.parametrize("part", ["Court", "Tournaments"])
def test_so_are_the_court_and_the_tournaments(game, treasury, identity, anyone, part):
    steps = plan(anyone.address, anyone.nonce, anyone.address, anyone.address, NO_IDENTITY)
    steps[part] = treasury, identity
    arguments = steps.pop("Nightwolf")
    for name, given in steps.items():
        create(name, *given, sender=anyone)
    with ape.reverts(game.WrongParts):
        create("Nightwolf", *arguments, sender=anyone)


@pytest.mark.parametrize(("name", "holder"), [("ORACLE", "oracle"), ("DEVELOPERS", "developers")])
def test_an_office_changes_hands_in_two_steps_and_never_stands_empty(
    request, office, accounts, name, holder
):
    office, holder = office(name), request.getfixturevalue(holder)
    successor, stranger = accounts[3], accounts[4]
    with ape.reverts(office.OwnableUnauthorizedAccount, account=stranger.address):
        send(office, "transferOwnership", stranger, sender=stranger)
    with ape.reverts(office.CannotStandEmpty):
        send(office, "renounceOwnership", sender=holder)
    send(office, "transferOwnership", successor, sender=holder)
    with ape.reverts(office.OwnableUnauthorizedAccount, account=stranger.address):
        send(office, "acceptOwnership", sender=stranger)
    assert read(office, "owner") == holder.address
    send(office, "acceptOwnership", sender=successor)
    assert read(office, "owner") == successor.address


def test_a_new_oracle_takes_over_new_games_and_the_free_bond_but_no_running_game(
    staked, new_table, hand_over, game, treasury, bank, oracle, accounts
):
    hand_over("ORACLE", oracle, successor := accounts[3])
    with ape.reverts(treasury.NotTheOracle, caller=oracle.address):
        new_table(game=2).close()
    assert new_table(game=2, sender=successor).deal().record.oracle == successor.address
    staked.run_out()
    for other in (accounts[number] for number in range(1, 10)):
        with ape.reverts(game.NotTheOracle, caller=other.address):
            staked.send("closeDiscussion", b"", [], sender=other)
    staked.finish()
    send(treasury, "removeBond", 26 * TOKEN, sender=successor)
    assert bank.balance(successor) == 26 * TOKEN


def test_the_developers_part_goes_to_whoever_holds_the_office_at_payment(
    table, hand_over, bank, developers, accounts
):
    table.speak(table.seeress)
    table.defeat_the_pack().settle()
    hand_over("DEVELOPERS", developers, successor := accounts[3])
    table.finish()
    assert (bank.balance(developers), bank.balance(successor)) == (0, 1_625 * TOKEN // 1000)
