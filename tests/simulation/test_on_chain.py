"""A simulated game is the game that the chain would play, and a seat sees the same in both."""

import json
from random import Random

import pytest

from nightwolf_client import (
    Kind,
    Message,
    Naive,
    Phase,
    Whisper,
    house_rules,
    simulate,
)
from nightwolf_client.chain.structs import Dawn
from nightwolf_client.cli.scenario import play_on_new_chain
from nightwolf_client.scenario.lots import arrange
from nightwolf_client.scenario.rehearsal import lots_of
from nightwolf_client.scenario.script import Scenario, ScenarioError
from nightwolf_client.simulation.match import Match
from nightwolf_client.simulation.saving import as_scenario
from nightwolf_client.simulation.table import Table
from tests.playing import seat_friendly
from tests.running import nightwolf

pytestmark = pytest.mark.anyio
STANDARD = house_rules(reentry=False)
FRIENDLY = house_rules(seats=9, nightwolves=3, seeresses=2, doctors=2, whispers=True)


class Busy(Naive):
    """It makes every kind of move."""

    breath = 8
    """The relay takes only so many messages in quick succession."""

    def speak(self, view):
        if self.breath and self.lot.random() < 0.3:
            self.breath -= 1
            other = self.lot.choice(sorted(view.living - {view.seat}))
            return self.lot.choice([f"Day {view.day}", Whisper(other, "Hush")])
        return None

    def scan(self, _, choices):
        return self.lot.choice(choices)

    protect = scan

    def reenter(self, _):
        return self.lot.random() < 0.8


def saved(seed, rules, bot):
    (match := Match(seed, rules, bot, bot)).play()
    return json.loads(as_scenario(match.table, "A game"))


def plays_the_same(*files):
    done = nightwolf("scenario", *files, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    for file, line in zip(files, done.stdout.splitlines(), strict=True):
        expected, found = json.loads(file.read_text())["expect"], json.loads(line)
        assert expected == {key: found[key] for key in ("outcome", "eliminated", "scans", "paid")}


@pytest.mark.parametrize("bot", ["lots", "naive", "sage"])
def test_a_house_bots_saved_games_give_the_same_results_on_chain(tmp_path, bot):
    friendly = house_rules(seats=7, doctors=1, reentry=False)
    files = tmp_path / "standard.json", tmp_path / "friendly.json"
    for file, rules in zip(files, (STANDARD, friendly), strict=True):
        simulate(bot, bot, 1, seed=1, rules=rules, time_limit=600, save=file)
        assert json.loads(file.read_text())["mode"] == file.stem
    plays_the_same(*files)


def with_lots(rules, *wanted):
    """The first game in which all these fall."""
    for seed in range(500):
        rounds = (game := saved(seed, rules, Busy))["rounds"]
        fell = {side for moves in rounds for side in moves.get("returns_as", {}).values()}
        fell |= {"catch" for moves in rounds if "caught" in moves and len(moves["hunt"]) > 1}
        if fell >= set(wanted):
            return game
    raise AssertionError


@pytest.mark.rule("R3", "V3")
@pytest.mark.parametrize(
    ("rules", "wanted"),
    [(house_rules(), ["innocent", "nightwolf"]), (FRIENDLY, ["innocent", "nightwolf", "catch"])],
    ids=["standard", "friendly"],
)
def test_the_lots_of_a_saved_game_fall_the_same_way_on_chain(tmp_path, rules, wanted):
    (file := tmp_path / "game.json").write_text(json.dumps(with_lots(rules, *wanted)))
    plays_the_same(file)


@pytest.mark.rule("R3")
async def test_a_deal_whose_lots_cannot_fall_as_written_is_dealt_again(monkeypatch):
    deals = []

    def not_the_first_five(*arguments):
        deals.append(arguments)
        return arrange(*arguments) if len(deals) > 5 else None

    monkeypatch.setattr("nightwolf_client.cli.redealing.arrange", not_the_first_five)
    back = {"reenter": ["s1"], "returns_as": {"s1": " Nightwolf"}, "hunt": {"s1": "i1"}}
    rounds = [{"hunt": {"w1": "s1"}}, back]
    scenario = Scenario(mode="friendly", players=7, nightwolves=3, rounds=rounds)
    assert (await play_on_new_chain(scenario)).results.eliminated == ["s1", "i1"]
    assert len({sealed for _, sealed, _ in deals}) == len(deals) > 5


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ({"returns_as": {"i2": "nightwolf"}}, "round 2, returns_as 'i2': .*rule R1"),
        ({"caught": "w1", "hunt": {"w1": "i2"}}, "round 2, caught 'w1': .*rule V3"),
        ({"caught": "w2", "hunt": {"w1": "i2"}, "protect": {"d1": "i2"}}, "caught 'w2'"),
    ],
)
def test_a_lot_that_is_never_drawn_cannot_be_stated(moves, cause):
    scenario = Scenario(mode="friendly", doctors=1, rounds=[{"hunt": {"w1": "i1"}}, moves])
    with pytest.raises(ScenarioError, match=cause):
        lots_of(scenario)


class Dealt(Random):
    """Gives a table the secret and the block hash of a real game."""

    def __new__(cls, *_):
        return super().__new__(cls)

    def __init__(self, *words):
        super().__init__(0)
        self._words = list(words)

    def randbytes(self, _):
        return self._words.pop(0)


class Watched(Table):
    """Notes each view that a bot gets, and every seat's as a phase begins."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.shown = []

    def view(self, seat):
        self.shown.append((len(self.doings), view := super().view(seat)))
        return view

    def begin(self, phase):
        super().begin(phase)
        for seat in self.seats:
            self.view(seat)


def comparable(view):
    """All but the clock, the names, and what only a chain has: masked bits and proofs."""
    chains_own = "game avatars deadline clock_offset on_chain early_end days _position choices"
    derived = {"choices", "may_reenter", "may_whisper", "allows_reentry", "award"}
    names = vars(view).keys() - set(chains_own.split()) | derived
    told = "number nominations ballots purge taken caught back_at_dusk back_at_dawn is_decisive"
    days = [{name: getattr(day, name) for name in told.split()} for day in view.days]
    standing = view._position.standing
    return {name: getattr(view, name) for name in names} | {"days": days, "standing": standing}


async def repeat(cast, phase, doing):
    await cast.advance(doing.day, phase)
    seats = {seat.view.seat: seat for seat in cast.seats.values()}
    if isinstance(doing, Message) and doing.to is None:
        await seats[doing.sender].say(doing.text, channel=doing.channel)
    elif isinstance(doing, Message):
        await seats[doing.sender].whisper(doing.to, doing.text)
    elif doing.kind is Kind.REENTER:
        await seats[doing.seat].reenter()
    else:
        await seats[doing.seat].move(doing.kind, doing.target)


@pytest.mark.rule("S1", "T3", "P3", "N1", "N3", "R4", "V7")
@pytest.mark.parametrize("dead_listen", [False, True])
async def test_every_simulated_view_is_the_one_that_the_real_client_has(server, stack, dead_listen):
    changes = {"nightwolves": 2, "doctors": 1, "whispers": True, "dead_listen": dead_listen}
    unhurried = dict.fromkeys(("vote", "dusk", "council", "hunt"), 600)
    cast = await seat_friendly(server, stack, **changes, **unhurried)
    relay = server.host.games.relays[cast.view.game]
    match = Match(0, cast.view.rules, Busy, Busy)
    match.table = table = Watched(
        cast.view.rules, Dealt(relay.game.secret, relay.record.block_hash)
    )
    match.play()

    done = 0
    for count, simulated in table.shown:
        for phase, doing in table.doings[done:count]:
            await repeat(cast, phase, doing)
        done = count
        await cast.advance(*simulated.moment)
        await cast.heard()
        real = cast.seats[cast.labels[simulated.seat]].view
        assert comparable(simulated) == comparable(real)
    for phase, doing in table.doings[done:]:
        await repeat(cast, phase, doing)
    result = await cast.finish(Phase.SETTLED)
    assert (result.outcome, result.awards.keys()) == (table.outcome, table.winners)


@pytest.mark.rule("N4", "R4")
def test_what_the_chain_masks_is_not_in_a_simulated_view_at_all():
    for seed in range(10):
        (match := Match(seed, FRIENDLY, Busy, Busy)).play()
        for day in match.table.view(0).days:
            dawn = day.dawn or Dawn()
            assert (dawn.answers, dawn.moves_hash) == (0, bytes(32))
            assert day.dusk.factions == dawn.comeback.factions == 0
