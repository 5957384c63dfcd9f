"""Games of every mode side by side on the real contracts, with nobody behaving for long.

`docs/invariants.md` numbers the invariants. `world/` has the checks and the people.
"""

import itertools
import os
import random
import secrets
import sys
import time
from contextlib import ExitStack
from unittest.mock import patch

import hypothesis
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from nightwolf_client.chain.messages import Terms
from tests.contracts.bank import DAY, HOUR, MINUTE, TOKEN
from tests.contracts.lobby import house
from tests.contracts.properties.world import cheats, invariants, justice, redress
from tests.contracts.properties.world.chain import Chain
from tests.contracts.properties.world.match import Conduct, Match
from tests.contracts.properties.world.tourney import Tourney
from tests.contracts.properties.world.world import PLAYERS, World
from tests.contracts.table import Table

pytestmark = pytest.mark.rule(
    *("E2", "E3", "E4", "E5", "M1", "M2", "R1", "R2", "P1", "P3", "P4"),
    *("G1", "G2", "G3", "C1", "C2", "C3"),
)

DEEP_SECONDS = int(os.environ.get("DEEP_SECONDS", "0"))
FIRST_DEEP_SEED = int(os.environ.get("DEEP_SEED", "100"))

ESSENTIALS = {
    *("Standard paid", "Staked paid", "Friendly paid", "games side by side"),
    *("claim", "refund", "withdrawal", "winding up", "relief", "juror's stake returned"),
}
RARITIES = {
    *(f"{mode} paid with a re-entry bond" for mode in ("Standard", "Staked", "Friendly")),
    *("paid with no overdraft", "shortfall", "late settlement", "six quiet turns"),
    *("forfeit by silence", "forfeit by omission", "pot refunded", "lie refused"),
    *("false grievance", "nomination by two routes", "ballot by two routes", "withheld opening"),
    *("take-back", "cancellation", "expiry", "refund of a part", "change of office"),
    *("theft refused", "replay refused", "reuse of tickets refused"),
    *("case lapsed", "case voided", "juror fined", "final paid", "tournament refunded"),
}

players = st.integers(0, PLAYERS - 1)
percents = st.sampled_from([100, 1, 33, 50, 99])
amounts = st.sampled_from([5 * TOKEN // 2, TOKEN, TOKEN + 1, 7 * TOKEN + 13])
waits = st.sampled_from([4 * MINUTE, 0, 45, 11 * MINUTE, 25 * MINUTE])
spans = st.sampled_from([DAY, HOUR, 20 * HOUR, DAY - MINUTE, 7 * DAY])
houses = st.builds(
    house,
    seats=st.integers(7, 10),
    nightwolves=st.sampled_from([3, 3, 0, 1]),
    seeresses=st.integers(0, 2),
    doctors=st.integers(0, 2),
    discussion=st.sampled_from([5 * MINUTE, 10, MINUTE, DAY]),
    council=st.sampled_from([3 * MINUTE, 10, MINUTE, DAY]),
    reentry=st.sampled_from([True, True, False]),
)


def step(**strategies):
    """A rule after which some time passes, so that the games move on whatever else is chosen."""

    def decorate(action):
        def timed(self, then_wait, **arguments):
            action(self, **arguments)
            self.world.pass_time(then_wait)

        timed.__name__ = action.__name__
        return rule(then_wait=waits, **strategies)(timed)

    return decorate


class Nightwolf(RuleBasedStateMachine):
    """Hypothesis chooses what happens. Who does it, and how a game goes, follow from a seed."""

    def __init__(self, world, batch):
        super().__init__()
        self.world, self.lot, self._batch = world, random.Random(), batch
        self._undo = ExitStack()
        self._undo.enter_context(world.undone())
        self._undo.enter_context(patch.object(secrets, "token_bytes", self.lot.randbytes))

    @initialize(seed=st.integers(0, 2**32), stake=amounts, rules=houses)
    def a_game_of_each_mode_opens(self, seed, stake, rules):
        self.lot.seed(f"{self._batch} {seed}")
        conducts = [Conduct.HONEST, Conduct.HONEST, *Conduct]
        self._conducts = itertools.cycle(self.lot.sample(conducts, len(conducts)))
        for juror in self.world.jurors:
            justice.enlist(self.world, juror)
        self._open_standard()
        self._open_staked(stake)
        self._open_friendly(rules)
        Tourney(self.world, self.lot, stake, self._open_table)
        self._new_lobby(rules)

    @invariant()
    def solvent(self):
        invariants.check_solvent(self.world)
        self.world.seen["step"] += 1

    def teardown(self):
        with self._undo:
            if sys.exception() is None:
                self._wind_up()
                self.world.seen["run"] += 1

    @precondition(lambda _: DEEP_SECONDS)
    @rule()
    def the_oracle_might_vanish_now(self):
        with self.world.undone():
            self._wind_up()

    # Games

    @step()
    def a_standard_game_opens(self):
        self._open_standard()

    @step(stake=amounts)
    def a_staked_game_opens(self, stake):
        self._open_staked(stake)

    @step(rules=houses)
    def a_friendly_starts(self, rules):
        self._open_friendly(rules)

    @rule(seconds=spans)
    def time_passes(self, seconds):
        self.world.pass_time(seconds)

    @step()
    def players_seek_redress(self):
        redress.void_the_overdue(self.world)
        for match in self.world.matches:
            redress.collect(self.world, match, self.lot.sample(range(7), 2))
        redress.empty_closed_lobbies(self.world)

    # The Althing

    @step(fee=amounts)
    def a_tournament_opens(self, fee):
        Tourney(self.world, self.lot, fee, self._open_table)

    @step()
    def the_court_sits_and_cancelled_tournaments_refund(self):
        justice.sit(self.world, self.lot)
        for tourney in self.world.tourneys:
            tourney.refund_if_cancelled()

    @step()
    def a_juror_resigns_and_others_enlist(self):
        leaver, *others = self.lot.sample(self.world.everyone, 5)
        justice.resign(self.world, leaver)
        for wallet in others:
            justice.enlist(self.world, wallet)

    # Deposits

    @step(player=players, amount=amounts)
    def a_player_deposits(self, player, amount):
        self.world.deposit(self.world.wallets[player], amount)

    @rule(percent=percents, seconds=spans)
    def players_give_notice_and_try_to_withdraw(self, percent, seconds):
        world = self.world
        for wallet in self.lot.sample(world.wallets, 4):
            if amount := world.ledger.deposits[wallet.address] * percent // 100:
                world.give_notice(wallet, amount)
        world.pass_time(seconds)
        for wallet in world.wallets:
            if wallet.address in world.ledger.notices:
                world.withdraw(wallet)

    # Lobbies

    @step(rules=houses)
    def a_lobby_opens(self, rules):
        self._new_lobby(rules)

    @step(player=players, percent=percents)
    def a_funder_takes_back_and_another_posts(self, player, percent):
        if lobby := self._any(self.world.open_lobbies()):
            if funder := self._any(self.world.creditors(lobby)):
                self.world.take_back(lobby, funder)
            self._post(lobby, self.world.wallets[player], percent)

    @step()
    def a_host_cancels(self):
        if lobby := self._any(self.world.open_lobbies()):
            self.world.cancel(lobby)

    # The operator

    @step(percent=percents)
    def the_oracle_removes_bond(self, percent):
        self.world.remove_bond(self.world.ledger.bond * percent // 100)

    @step(office=st.sampled_from(["ORACLE", "DEVELOPERS"]))
    def an_office_changes_hands(self, office):
        self.world.hand_over(office)
        self.world.seen["change of office"] += 1

    # Cheats

    @step()
    def someone_reaches_for_anothers_tokens(self):
        world = self.world
        cheats.sign_for_another(world, *self.lot.sample(world.wallets, 2))
        holder = self.lot.choice([each for office in world.offices.values() for each in office])
        cheats.abuse_office(world, holder, self.lot.randrange(1, world.next_id))
        world.seen["theft refused"] += 1

    @step()
    def old_transactions_are_sent_again(self):
        for receipt in self.lot.sample(self.world.spent, 12):
            assert not self.world.chain.succeeds_again(receipt), "Solvent 6: nothing pays twice."
        self.world.seen["replay refused"] += 1

    @step()
    def the_oracle_uses_a_tables_tickets_again(self):
        anonymous = [match for match in self.world.matches if match.uses_deposits]
        cheats.reuse_tickets(self.world, self.lot.choice(anonymous))
        self.world.seen["reuse of tickets refused"] += 1

    # Parts of steps

    def _wind_up(self):
        redress.wind_up(self.world)
        invariants.check_wound_up(self.world)
        self.world.seen["winding up"] += 1

    def _open_standard(self):
        wallets = self.lot.sample(self.world.wallets, 13)
        self._open(wallets, Terms(reentry_bond=True), next(self._conducts))

    def _open_staked(self, stake):
        wallets, conduct = self.lot.sample(self.world.wallets, 13), next(self._conducts)
        if conduct is not Conduct.OVERDRAWS:
            for wallet in wallets:
                self.world.top_up(wallet, stake)
        self._open(wallets, Terms(stake=stake, reentry_bond=True), conduct)

    def _open_friendly(self, rules):
        lobby = self._any(self.world.open_lobbies()) or self._new_lobby(rules)
        wallets = self.lot.sample(self.world.wallets, self.lot.randint(7, lobby.rules.seats))
        while lobby.books.posted < len(wallets) * TOKEN:
            self._post(lobby, self.lot.choice(self.world.wallets), self.lot.choice((33, 100)))
        friendly = {"lobby": lobby, "host_word": lobby.word(wallets)}
        self._open(wallets, Terms(lobby=lobby.terms), next(self._conducts), **friendly)

    def _open_table(self, wallets, terms, fixture):
        return self._match(wallets, terms, next(self._conducts), fixture=fixture)

    def _open(self, wallets, terms, conduct, **venue):
        self._match(wallets, terms, conduct, **venue)
        self.world.pass_time(0)

    def _match(self, wallets, terms, conduct, **venue):
        world, lobby = self.world, venue.get("lobby")
        needed = len(wallets) * (TOKEN if lobby else terms.stake)
        if needed > world.ledger.bond:
            world.add_bond(needed - world.ledger.bond)
        table = Table(
            contract=world.game,
            deployment=world.deployment,
            treasury=world.treasury,
            sender=world.oracle,
            anyone=world.anyone,
            wallets=wallets,
            terms=terms,
            game=lobby.id if lobby else world.next_id,
            **venue,
        )
        world.seen["game"] += 1
        return Match(world, table, conduct, self.lot)

    def _post(self, lobby, wallet, percent):
        room = lobby.rules.seats * TOKEN - lobby.books.posted
        if room:
            self.world.post(lobby, wallet, max(1, room * percent // 100))

    def _new_lobby(self, rules):
        lobby = self.world.create_lobby(self.lot.choice(self.world.wallets), rules)
        for wallet in self.lot.sample(self.world.wallets, 2):
            self._post(lobby, wallet, 33)
        return lobby

    def _any(self, choices):
        return self.lot.choice(choices) if choices else None


@pytest.fixture
def world(accounts):
    with Chain.run() as chain:
        yield World(chain, accounts)


def explore(world, seed, *, runs, steps):
    print(f"Seed {seed}")  # noqa: T201
    machine = hypothesis.seed(seed)(lambda: Nightwolf(world, seed))
    settings = hypothesis.settings(
        max_examples=runs,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    run_state_machine_as_test(machine, settings=settings)


@pytest.mark.parametrize(
    ("seeds", "runs", "must_reach"),
    [
        (range(10), 2, ESSENTIALS),
        pytest.param(range(10, 20), 8, ESSENTIALS | RARITIES, marks=pytest.mark.long),
    ],
    ids=["brief", "quick"],
)
def test_the_invariants_hold(world, seeds, runs, must_reach):
    """Takes seeds until all is reached, since Hypothesis's draws shift with the project's code."""
    for seed in seeds:
        explore(world, seed, runs=runs, steps=20)
        if not (missed := must_reach - set(+world.seen)):
            break
    assert not missed


@pytest.mark.long
@pytest.mark.timeout(0)
@pytest.mark.skipif(not DEEP_SECONDS, reason="`make deep` runs it.")
def test_the_invariants_hold_in_a_deep_run(world):
    end = time.monotonic() + DEEP_SECONDS
    for seed in itertools.count(FIRST_DEEP_SEED):
        explore(world, seed, runs=6, steps=60)
        if time.monotonic() > end:
            break
    print(*(f"{n:>8}  {event}" for event, n in sorted(world.seen.items())), sep="\n")  # noqa: T201
    assert set(+world.seen) >= ESSENTIALS | RARITIES
