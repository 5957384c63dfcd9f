"""One game on chain with the model beside it, played a step at a time so that games interleave."""

from enum import Enum

from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import NOBODY, Kind, Mode, Phase, to_bits, to_seats
from nightwolf_client.record import Role
from tests.contracts.bank import HOUR, TOKEN
from tests.contracts.properties import model
from tests.contracts.properties.crowd import Mob
from tests.contracts.properties.world import justice
from tests.contracts.properties.world.chain import refused
from tests.contracts.sending import next_timestamp

TIME_TO_SETTLE = 20 * HOUR


class Conduct(Enum):
    """The oracle's, in one game."""

    HONEST = "honest"
    LIES = "makes one false announcement"
    OMITS = "leaves out one receipted move"
    FALLS_SILENT = "stops for good"
    DAWDLES = "settles after about twenty hours"
    OVERDRAWS = "seats and readmits players whose tokens are not there"


class Match:
    """Each `yield` of the script is the time at which the oracle is next needed."""

    def __init__(self, world, table, conduct, lot):
        self.table, self.conduct, self._world, self._lot = table, conduct, world, lot
        self._record, self._bonded, self._receipted = table.record, set(), []
        self._omitted, self._lie = None, None
        self.is_overdrawn = conduct is Conduct.OVERDRAWS
        """Whether the oracle has let this game, or another beside it, count on missing tokens."""
        self._patience = lot.randrange(16) if conduct is Conduct.FALLS_SILENT else 10_000

        table.close()
        self.mode, self._stake = self._record.mode, self._record.stake
        share = TOKEN if self.mode is Mode.FRIENDLY else self._stake
        self.uses_deposits = self.mode in (Mode.STANDARD, Mode.STAKED)
        world.ledger.open(table.id, share, len(table.wallets))
        world.matches.append(self)
        self._script, self.due_at = self._play(), self._record.deadline

    def is_due_by(self, time):
        is_served = self.due_at is not None and self._patience > 0
        return is_served and self.due_at <= time and self._record.phase is not Phase.FINALIZED

    def step(self):
        self._patience -= 1
        self.due_at = next(self._script, None)

    def reserved(self, wallet):
        """What this game may still take from the wallet's deposit."""
        if self._record.phase >= Phase.SETTLED or not self.uses_deposits:
            return 0
        return self._stake * (wallet in self.table.wallets) + TOKEN * (wallet in self._bonded)

    def _play(self):
        self.table.close()
        roles = {seat: Role.of(seat, self.table.oracle.roles) for seat in self._record.living}
        game = self._game = model.Game(roles, set(roles))
        self._mob = Mob(self._lot, game, reentry=self._record.rules.reentry)
        self._receipted += self.table.speak(*self._mob.speakers)
        game.active.update(self._mob.speakers)
        while self._record.phase is not Phase.ENDED:
            yield from self._day_and_night()
        yield from self._settle()

    # Turns

    def _day_and_night(self):
        game, mob = self._game, self._mob
        protections = self._relay(Kind.PROTECT, mob.protections())
        nominations = {s: self._nominate(s, target) for s, target in mob.nominations().items()}
        yield from self._close(Phase.DISCUSSION)
        game.active.update(nominations)
        if nominations:
            yield from self._vote(set(nominations.values()))

        bonds = {} if game.is_over else self._post_bonds(mob.bonds())
        if self._record.phase is Phase.DUSK:
            yield from self._close(Phase.DUSK)
        self._end_turn(bonds)
        if game.is_over:
            return

        moves = mob.night_moves(protections, bonds)
        for kind in (Kind.HUNT, Kind.SCAN, Kind.FEINT):
            moves[kind] = self._relay(kind, moves[kind], may_omit=True)
        yield from self._close(Phase.COUNCIL)
        yield from self._close(Phase.HUNT, self._false_dawn)
        night, caught = game.night(moves), self._record.days[game.day - 1].caught
        assert caught <= night.attackers
        game.active |= night.actors
        for seat in night.taken | caught:
            game.eliminate(seat)
        self._end_turn(bonds)

    def _vote(self, nominees):
        posted, ballots = [], {}
        for seat, choice in self._mob.ballots(nominees).items():
            ballots |= self._cast(seat, choice, posted)
        yield from self._close(Phase.VOTE)
        for ballot in posted:
            if self._lot.random() < 0.7:
                self.table.submit("openBallot", ballot.as_opening)
            else:
                ballots[ballot.seat] = NOBODY
                self._world.seen["withheld opening"] += 1
        yield from self._close(Phase.REVEAL, self._false_purge)
        self._game.active.update(ballots)
        if (seat := model.purged(nominees, list(ballots.values()))) != NOBODY:
            self._game.eliminate(seat)

    def _close(self, phase, lie=None):
        assert self._record.phase is phase
        yield self._record.deadline
        self.table.close(lie if self.conduct is Conduct.LIES and not self._lie else None)

    def _end_turn(self, bonds):
        game, returning = self._game, self._game.returning(bonds)
        game.end_turn(returning, returning & to_seats(self.table.oracle.roles.nightwolves))
        assert self._record.living == game.living
        assert (self._record.phase is Phase.ENDED) == game.is_over

    # Moves, by both routes

    def _relay(self, kind, moves, *, may_omit=False):
        """Returns those that the oracle kept."""
        kept = {}
        for seat, target in moves.items():
            move = self.table.sign(kind, seat, target)
            if may_omit and self._is_time_to(Conduct.OMITS, 0.3) and not self._omitted:
                self._omitted = move
            else:
                self.table.oracle.hold(move)
                self._receipted.append(move)
                kept[seat] = target
        return kept

    def _nominate(self, seat, target):
        """Some nominate another through the relay, and then go straight to the contract."""
        if not self._goes_direct():
            return self._relay(Kind.NOMINATE, {seat: target})[seat]
        self._relay(Kind.NOMINATE, {seat: seat})
        self.table.post_nomination(seat, target)
        self._world.seen["nomination by two routes"] += 1
        return target

    def _cast(self, seat, choice, posted):
        """Some replace a receipted ballot with one that they post themselves."""
        if not self._goes_direct():
            return self._relay(Kind.VOTE, {seat: choice}, may_omit=True)
        self._relay(Kind.VOTE, {seat: NOBODY})
        posted.append(self.table.post_ballot(seat, choice, number=1))
        self._world.seen["ballot by two routes"] += 1
        return {seat: choice}

    def _goes_direct(self):
        return self._lot.random() < 0.12 and next_timestamp() < self._record.deadline

    def _post_bonds(self, hopeful):
        world, lobby = self._world, self.table.lobby
        bonds = {seat: NOBODY for seat in hopeful if self._game.may_post_bond(seat)}
        for wallet in (self.table.wallets[seat] for seat in bonds):
            if self.conduct is Conduct.OVERDRAWS or wallet in self._bonded:
                continue
            if lobby:
                world.post_bond(lobby, wallet)
            else:
                world.top_up(wallet, TOKEN)
            self._bonded.add(wallet)
        return self._relay(Kind.REENTER, bonds)

    # Lies. Each leaves the game to run as it would have.

    def _is_time_to(self, conduct, odds):
        return self.conduct is conduct and self._lot.random() < odds

    def _false_purge(self, purge):
        if purge.seat == NOBODY:
            return purge
        self._lie, purge = self._lot.choice(
            [
                ("WrongFaction", purge._replace(was_nightwolf=not purge.was_nightwolf)),
                ("WrongCount", purge._replace(innocents=purge.innocents + 1)),
            ]
        )
        return purge

    def _false_dawn(self, dawn):
        if not self._is_time_to(Conduct.LIES, 0.4):
            return dawn
        self._lie = "WrongScan"
        return dawn._replace(answers=dawn.answers ^ to_bits([min(self._record.living)]))

    # The end

    def _settle(self):
        world, table, game = self._world, self.table, self._game
        if self._lie:
            with refused(self._lie):
                table.settle()
            world.seen["lie refused"] += 1
            return
        limit = self._record.charter.opened_at + TIME_TO_SETTLE
        is_slow = self.conduct is Conduct.DAWDLES
        settle_at = max(
            limit + self._lot.choice((0, 1, 5 * HOUR)) if is_slow else 0, next_timestamp()
        )
        yield settle_at
        table.wait_until(max(settle_at, next_timestamp()))
        while self._record.phase is Phase.ENDED:
            world.spent.append(table.close())

        is_late = self.uses_deposits and world.spent[-1].timestamp > limit
        self._winners = set() if is_late else game.winners
        assert self._record.verdict.outcome is (Outcome.VOID if is_late else game.outcome)
        assert self._record.verdict.winners == to_bits(self._winners)
        world.seen.update({"settlement": 1, "late settlement": is_late})
        world.seen["six quiet turns"] += game.ending is Outcome.VOID
        owed = {
            wallet.address: self._stake + TOKEN * (seat in game.returned)
            for seat, wallet in enumerate(table.wallets)
        }
        if self._winners and self.uses_deposits and any(owed.values()):
            world.ledger.gather(table.id, owed)
            for other in world.matches:
                other.is_overdrawn |= self.conduct is Conduct.OVERDRAWS
        if self._record.phase is Phase.SETTLED:
            self._bring_cases()
            self._air_grievances()
            yield self._record.deadline
            table.run_out()
            self.finalize()

    def _bring_cases(self):
        """Each accuses a winner, and perhaps another."""
        lot, untried = self._lot, set(range(len(self.table.wallets)))
        for plaintiff in lot.sample(sorted(untried), lot.choice((0, 1, 2))):
            if winners := sorted(self._winners & untried - {plaintiff}):
                accused = {lot.choice(winners), lot.choice(sorted(untried - {plaintiff}))}
                justice.file(self._world, self.table, lot, plaintiff, accused, self._game.active)
                untried -= accused

    def _air_grievances(self):
        """Sore losers show receipts for moves that were kept, or overridden by their own."""
        kept = [move for move in self._receipted if move.kind is not Kind.PROTECT]
        for move in self._lot.sample(kept, min(3, len(kept))):
            with refused("NothingOmitted"):
                self.table.prove_omission(move)
            self._world.seen["false grievance"] += 1
        if self._omitted:
            self.table.prove_omission(self._omitted)
            self._world.ledger.pots[self.table.id].is_forfeit = True
            self._world.seen["forfeit by omission"] += 1

    def finalize(self):
        """By anyone, once the grievance window has closed."""
        world, wallets = self._world, self.table.wallets
        world.spent.append(self.table.submit("finalize", self._record.verdict))
        if not self._winners:
            world.ledger.release(self.table.id)
            return
        winners = {s: world.award_address[wallets[s].address] for s in sorted(self._winners)}
        if fixture := self.table.fixture:
            world.ledger.release(self.table.id)
            world.ledger.award(self.table.id, winners, fixture.prize)
            if fixture.prize:
                world.ledger.fees[fixture.tournament].clear()
                world.seen["final paid"] += 1
            return
        shortfall = world.ledger.pay(
            self.table.id,
            self.mode,
            self._stake,
            seats=len(wallets),
            returned={wallets[seat].address for seat in self._game.returned},
            winners=winners,
            developers=world.developers.address,
        )
        assert self.is_overdrawn or not shortfall, "Live 4: an honest oracle covered a shortfall."
        mode = self.mode.name.title()
        world.seen.update({f"{mode} paid": 1, "shortfall": shortfall > 0})
        bonds_taken = self._bonded & {wallets[seat] for seat in self._game.returned}
        world.seen[f"{mode} paid with a re-entry bond"] += bool(bonds_taken)
        world.seen["paid with no overdraft"] += not self.is_overdrawn
