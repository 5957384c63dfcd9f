"""The contracts read the chain's id as they are made, so no argument turns on what is local."""

import ape
import pytest

from tests.contracts.bank import DAY, TOKEN
from tests.contracts.sending import chain_id, read, send


@pytest.fixture(params=[1, 11_155_111])
def public(request, redeploy):
    with chain_id(request.param):
        return redeploy()


@pytest.mark.rule("M1")
def test_there_is_no_faucet(public, project, treasury, anyone):
    without = project.Treasury.at(read(public["contract"], "TREASURY"))
    with ape.reverts(treasury.NoFaucet):
        send(without, "faucet", anyone, TOKEN, sender=anyone)


@pytest.mark.rule("T4")
def test_a_standard_game_has_no_early_end(public, new_table, game):
    table = new_table(**public).deal()
    with ape.reverts(game.EarlyEndNotAllowed):
        table.send("endEarly", table.roster, table.readies())


@pytest.mark.rule("E5")
def test_awards_are_held_for_a_day(public, new_table):
    table = new_table(**public).deal()
    table.speak(table.seeress)
    assert table.defeat_the_pack().close().timestamp + DAY == table.status[2]
