"""Tables on a real `nightwolf play`."""

import json
import signal
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from anyio.to_thread import run_sync

from nightwolf_client import ONE_TOKEN, Mode, NightwolfError, Phase, Refused, house_rules
from nightwolf_client.console import attach
from tests.consoling import Signer
from tests.playing import refused
from tests.running import free_port, nightwolf_play

pytestmark = pytest.mark.anyio


def skip(url, secret, to):
    body = json.dumps({"secret": secret, "game": 1, "to": to}).encode()
    with pytest.raises(HTTPError) as caught:
        urlopen(Request(f"{url}/clock", body, {"Content-Type": "application/json"}))
    return json.load(caught.value)["refusal"]


def play_beside(other, folder, rules):
    """The other game's discussion waits for its person, for ten minutes."""
    with attach(data_dir=folder, rules=rules) as table:
        table.seat_bots("lots")
        table.step()
        table.play()
        assert table.view_of(min(table.bots)).is_hurried
        with pytest.raises(Refused, match=r"Another game is running.* Or wait \d:\d\d:\d\d"):
            table.skip_time(3_600)
        assert "finalized" in table.finalize()
    assert other.view.moment == (1, Phase.DISCUSSION)
    assert not other.view.is_hurried


def visit(folder, port):
    rules = house_rules(seats=7, discussion=3_600, dusk=3_600)
    with attach(data_dir=folder, rules=rules) as table:
        table.seat_bots("lots", 2)
        me = table.take_seat(Signer(), "Guest")
        table.step()
        assert sum(name.endswith("the bot") for name in me.view.avatars) == 6
        house_seat = min(set(range(7)) - {me.view.seat, *table.bots})
        with pytest.raises(NightwolfError, match="did not seat"):
            table.eyes(house_seat)
        me.say("Hail, all.")
        assert "Guest: Hail, all." in table.listen()
        assert "Day 1, dusk" in table.step()

        secret = json.loads((folder / "play.json").read_text())["secret"]
        assert (folder / "play.json").stat().st_mode & 0o077 == 0
        assert skip(table.url, "00" * 32, me.view.deadline) == "NotTheOperator"
        assert skip(table.url, secret, me.view.deadline + 86_400) == "SkipPastPhase"
        assert skip(table.url, secret, 2**64) == "SkipTooLong"
        with refused("SkipPastPhase"):
            table.skip_time(3_601)
        assert table.view.moment == (1, Phase.DUSK)
        while not table.view.is_over:
            table.skip_time()
        assert "finalized" in table.finalize()

    with attach(f" LOCALHOST:{port}/", data_dir=folder, stake="2") as staked:
        assert staked.url == table.url
        staked.take_seat(Signer())
        staked.step()
        assert (staked.view.mode, staked.view.stake) == (Mode.STAKED, 2 * ONE_TOKEN)
        assert skip(table.url, secret, staked.view.deadline) == "SkipWouldSpoil"
        play_beside(staked, folder, rules)
    stranger = attach(table.url, data_dir=folder / "elsewhere")
    stranger.take_seat(Signer())
    with pytest.raises(NightwolfError, match="only one seat"):
        stranger.seat_bots("sage")
    stranger.step()
    for skipping in stranger.skip_time, stranger.finalize:
        with refused("NotTheOperator"):
            skipping()
    assert (stranger.view.mode, stranger.view.phase) == (Mode.STANDARD, Phase.DISCUSSION)
    return stranger


async def test_a_console_plays_on_nightwolf_play_and_only_its_owner_skips_time(tmp_path):
    async with nightwolf_play(tmp_path, port := free_port(), signal.SIGKILL):
        stranger = await run_sync(visit, tmp_path, port)
    with stranger, pytest.raises(NightwolfError, match="answering"):
        stranger.step()
    with pytest.raises(NightwolfError, match="No `nightwolf play` is running"):
        attach(data_dir=tmp_path)
