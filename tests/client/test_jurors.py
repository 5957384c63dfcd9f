"""The bots that serve as jurors on the local chain."""

from types import SimpleNamespace

import pytest

from nightwolf_client import KeyWallet, Player
from nightwolf_client.althing.cases import Stage
from nightwolf_client.althing.pleas import Pleading, Quote
from nightwolf_client.bots.jurors import Jurors, judge
from nightwolf_client.processes import first_of
from tests.courting import accuse, end_window, reaches, settle
from tests.playing import seat_friendly

ACCUSED, WITNESS = 1, 2
SAID = [Quote(1, ACCUSED, text, is_genuine=True) for text in "abcd"]
FORGED = Quote(1, ACCUSED, "e", is_genuine=False)


@pytest.mark.parametrize(
    ("exhibits", "reply", "percent"),
    [
        ([], None, 0),
        ([Quote(1, WITNESS, "a", is_genuine=True)], None, 0),
        ([*SAID, FORGED], None, 0),
        (SAID[:1] * 3, [], 25),
        (SAID[:1], None, 50),
        (SAID[:1], [FORGED], 50),
        (SAID, [], 75),
        (SAID, None, 100),
    ],
)
def test_a_bot_weighs_true_exhibits_and_the_want_of_a_reply(exhibits, reply, percent):
    hearing = SimpleNamespace(
        case=SimpleNamespace(accused=[SimpleNamespace(seat=ACCUSED)]),
        complaint=Pleading(0, 0, "Words", exhibits),
        replies=[] if reply is None else [Pleading(ACCUSED, 0, "Words", reply)],
    )
    assert judge(hearing) == percent


@pytest.mark.anyio
@pytest.mark.rule("G2")
async def test_bots_answer_for_a_bot_wait_for_a_person_and_vote(server, stack, tmp_path):
    jurors = Jurors(server.url, tmp_path)
    players = [Player(server.url, KeyWallet()) for _ in range(7)]

    async def quarrel():
        for player in players:
            await stack.enter_async_context(player)
            await player.sign_up(f"P{player.wallet.address[2:20]}")
        await jurors.are_sworn.wait()
        cast = await settle(await seat_friendly(server, stack, players, reentry=False))
        (tmp_path / "huginn").mkdir()
        (tmp_path / "huginn" / "wallet.key").write_text(cast.player_of[cast.i2].wallet.key.hex())
        against_person = await accuse(cast, cast.w1, cast.i1)
        against_bot = await accuse(cast, cast.i3, cast.i2)
        await end_window(server, cast)

        hearing = await reaches(players[0], against_bot, Stage.CLOSED)
        assert (len(hearing.replies), list(hearing.votes.values())) == (1, [0] * 5)
        waiting = (await players[0].court.hearing(*against_person)).case
        assert (waiting.stage, waiting.sealed) == (Stage.VOTING, set())
        await server.skip_to(waiting.filed_at + 300)
        assert (await reaches(players[0], against_person, Stage.CLOSED)).case.percent == 50

    await first_of(quarrel(), jurors.run())
