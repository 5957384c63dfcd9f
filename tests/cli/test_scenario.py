"""`nightwolf scenario`, and the gas that the reference game costs."""

import json

import pytest

from nightwolf_client.cli.scenario import play_on_new_chain
from nightwolf_client.scenario.script import Scenario, ScenarioError, read_scenario
from scripts.gas import REFERENCE, SNAPSHOT, gas_by_step
from tests.running import nightwolf

pytestmark = pytest.mark.anyio
SCENARIOS = sorted(REFERENCE.parent.glob("*.json"))
KILL = {"hunt": {"w1": "i1"}}


def write(tmp_path, content, name="game.json"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def test_every_scenario_gives_its_expected_result():
    done = nightwolf("scenario", *SCENARIOS, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    for path, line in zip(SCENARIOS, done.stdout.splitlines(), strict=True):
        expected = json.loads(path.read_text())["expect"]
        costs = {key: json.loads(line)[key] for key in ("gas", "transactions", "ballot_gas")}
        assert json.loads(line) == expected | costs


async def test_the_reference_game_keeps_its_budget_and_its_snapshot():
    report = await play_on_new_chain(read_scenario(REFERENCE))
    assert report.results.gas <= 2_300_000
    assert report.results.ballot_gas / 40 <= 22_000
    # Random keys and deals move each step by about 0.2%, and now and then the settlement by more.
    snapshot = pytest.approx(json.loads(SNAPSHOT.read_text()), rel=0.01)
    assert gas_by_step(report) == snapshot, "If the change is meant, run `make contracts`."


def test_an_unexpected_result_is_reported_with_status_one(tmp_path):
    path = write(tmp_path, {"rounds": [KILL], "expect": {"outcome": "truce", "eliminated": ["i1"]}})
    done = nightwolf("scenario", path)
    assert (done.returncode, done.stderr) == (1, f'{path}: outcome is "void", not "truce"\n')
    assert "eliminated  i1" in done.stdout


def test_a_file_that_cannot_be_played_is_named_and_the_rest_go_on(tmp_path):
    bad, good = (
        write(tmp_path, {"rounds": [KILL, {"speak": ["i1"]}]}),
        write(tmp_path, {"rounds": []}, "idle.json"),
    )
    done = nightwolf("scenario", "--json", bad, tmp_path / "missing.json", good)
    assert done.returncode == 2
    assert done.stderr.startswith(f"{bad}: round 2, speak i1: The eliminated can neither")
    assert [json.loads(line).get("outcome") for line in done.stdout.splitlines()] == [
        None,
        None,
        "void",
    ]


@pytest.mark.parametrize(
    ("rounds", "rule"),
    [
        ([{"nominate": {"i1": "w1"}}], "T1"),
        ([{"vote": {"i1": None}}], "T1"),
        ([KILL, {"speak": ["i1"]}], "T3"),
        ([KILL, {"nominate": {"i2": "i1"}}], "P1"),
        ([{}, {"vote": {"i2": "w1"}}], "P2"),
        ([{}, {"nominate": {"i2": "w1"}, "vote": {"i2": "w2"}}], "P3"),
        ([{"hunt": {"i2": "i1"}}], "N1"),
        ([{"scan": {"s1": "s1"}}], "N3"),
        ([{"scan": {"s1": "i9"}}], "S1"),
        ([{"protect": {"s1": "i1"}}], "V3"),
        ([KILL, {}, {"reenter": ["i1"]}], "R1"),
        ([{}, {}, {}, {"speak": ["i1"]}], "E2"),
        ([{"hunt": {f"w{n}": f"w{n}"}} for n in (1, 2, 3, 4)] + [{"speak": ["i1"]}], "E1"),
    ],
)
async def test_an_illegal_move_names_its_round_and_rule(rounds, rule):
    with pytest.raises(ScenarioError, match=rf"^round {len(rounds)}, .*rule {rule}\)$"):
        await play_on_new_chain(Scenario(rounds=rounds))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_typed_and_saved(tmp_path, encoding):
    text = (
        '{"Title": "Þing",\r\n "Mode": " Standard",\r\n "ROUNDS": [{"Hunt ": {"W1": " I1 "}}]}\r\n'
    )
    assert read_scenario(write(tmp_path, text.encode(encoding))) == Scenario(
        title="Þing", rounds=[KILL]
    )


@pytest.mark.parametrize("stake", [b'" 2.5 "', b'"2.50"', b"2.5", b"25e-1", b'"2,5 tokens"'])
def test_a_stake_is_read_however_it_was_typed(tmp_path, stake):
    path = write(tmp_path, b'{"mode": "Staked", "rounds": [], "stake": %s}' % stake)
    assert read_scenario(path).stake == 25 * 10**17


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"rounds": [{},]}', "line 1 column 1"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[]", "JSON object"),
        (b"{}", "rounds: Field required"),
        (b" " * 1_000_001, "at most 1,000,000 bytes"),
        (b'{"mode": "vampire", "rounds": []}', "'standard', 'staked' or 'friendly'"),
        (b'{"mode": "staked", "rounds": []}', "stake: a staked game needs one"),
        (b'{"mode": "staked", "stake": "1,000", "rounds": []}', "stake: That amount is ambiguous"),
        (b'{"mode": "staked", "stake": 0.5, "rounds": []}', "stake: A stake is at least one"),
        (b'{"stake": "5", "rounds": []}', "stake: only a staked game has this"),
        (b'{"players": 7, "rounds": []}', "players: only a friendly game has this"),
        (b'{"mode": "friendly", "players": 65, "rounds": []}', "M3: A Friendly has 7 to 64"),
        (b'{"mode": "friendly", "nightwolves": 0, "rounds": []}', "M3: .* at least one nightwolf"),
        (b'{"mode": "friendly", "nightwolves": 7, "rounds": []}', "M3: .* fewer than half"),
        (
            b'{"rounds": [{}, {"votes": {}}]}',
            "round 2, votes: no such key; there are speak, nominate",
        ),
        (b'{"rounds": [{"speak": "i1"}]}', "round 1, speak: Input should be a valid list"),
        (b'{"rounds": [{"hunt": {"w1": "i1", "W1": "i2"}}]}', "'w1' is given twice"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(ScenarioError, match=cause):
        read_scenario(write(tmp_path, content))
