"""Cases that outlast their server: across a restart, and with the server gone for good."""

from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from eth_utils import keccak

from nightwolf_client import ONE_TOKEN, KeyWallet, Payer, Player, recover
from nightwolf_client.althing.cases import STAKE, Ruling, Stage
from nightwolf_client.chain.signing import words
from nightwolf_client.recovery.court import vote_directly
from nightwolf_client.server.althing.court.clerk import Clerk
from nightwolf_client.server.local import local_server, serve_on
from nightwolf_client.server.local_chain import local_chain
from tests.courting import accuse, reaches, settle, swear_in
from tests.playing import number, seat_friendly

pytestmark = [pytest.mark.anyio, pytest.mark.rule("G2", "G3")]


class Village:
    """Five jurors and seven players, who keep their folders."""

    def __init__(self, folder):
        self.folder, self.wallets = folder, [KeyWallet() for _ in range(12)]

    @asynccontextmanager
    async def visit(self, serving):
        async with serving as self.server, AsyncExitStack() as self._stack:
            people = [Player(self.server.url, w, folder=self.folder_of(w)) for w in self.wallets]
            for each in people:
                await self._stack.enter_async_context(each)
            self.jurors, self.players = people[:5], people[5:]
            yield

    def folder_of(self, wallet):
        return self.folder / wallet.address

    async def quarrel(self):
        for each in (*self.jurors, *self.players):
            await each.sign_up(f"P{each.wallet.address[2:20]}")
        await swear_in(self.server, self.jurors)
        self.cast = await seat_friendly(self.server, self._stack, self.players, reentry=False)
        await settle(self.cast)
        return await accuse(self.cast, self.cast.w1, self.cast.i1)


async def idle(_):
    pass


async def test_a_draw_and_the_openings_outlast_restarts(tmp_path, monkeypatch):
    village = Village(tmp_path)
    monkeypatch.setattr(Clerk, "tend", idle)
    async with village.visit(local_server(tmp_path)):
        case = await village.quarrel()
        node = village.server.chain.node
        lot = (await node.request("eth_getBlockByNumber", "latest", False))["hash"]
        await node.request("anvil_mine", 3)
    monkeypatch.undo()
    async with village.visit(local_server(tmp_path)):
        drawn = (await reaches(village.jurors[0], case, Stage.VOTING)).case
        pool = [wallet.address for wallet in village.wallets[:5]]
        ranks = (int.from_bytes(keccak(words(int(lot, 16), *case, n))) for n in range(5))
        assert [each.wallet for each in drawn.jury] == [pool.pop(r % len(pool)) for r in ranks]
        for juror, percent in zip(village.jurors, (100, 75, 50, 25), strict=False):
            await juror.court.vote(*case, percent)
    for index in (tmp_path / "chain").glob("index.sqlite*"):
        index.unlink()
    async with village.visit(local_server(tmp_path)):
        assert village.jurors[1].court.own_vote(*case) == 75
        await village.server.skip_to(drawn.deadline)
        hearing = await reaches(village.jurors[0], case, Stage.CLOSED)
    assert (hearing.case.ruling, hearing.case.percent) == (Ruling.DECIDED, 50)
    assert sorted(hearing.votes.values()) == [25, 50, 75, 100]


@pytest.mark.parametrize("last_seen", [Stage.DRAWING, Stage.VOTING], ids=["undrawn", "voting"])
async def test_with_the_server_gone_every_wei_leaves_the_court(tmp_path, monkeypatch, last_seen):
    village, gas = Village(tmp_path), KeyWallet()
    if last_seen is Stage.DRAWING:
        monkeypatch.setattr(Clerk, "tend", idle)
    async with local_chain(None, lambda _: None) as chain:
        anvil, on = chain.anvil, chain.deployment
        async with village.visit(serve_on(chain)):
            case = await village.quarrel()
            await reaches(village.jurors[0], case, last_seen)
            for juror in village.jurors[:2] if last_seen is Stage.VOTING else ():
                await juror.court.vote(*case, 50)
        await anvil.node.request("anvil_setBalance", gas.address, hex(10**20))

        async with Payer(anvil.node.url, gas) as payer:

            async def recover_all():
                return [
                    await recover(payer, wallet, on.nightwolf, folder=village.folder_of(wallet))
                    for wallet in village.wallets
                ]

            reports = await recover_all()
            if last_seen is Stage.VOTING:
                third = village.wallets[2]
                await vote_directly(
                    payer, third, on.nightwolf, case, 50, folder=village.folder_of(third)
                )
            for _ in range(4):
                if waits := [time for report in reports for time in report.waiting.values()]:
                    await anvil.skip_to(min(waits))
                    reports = await recover_all()
            assert [report.waiting for report in reports] == [{}] * 12
            assert await payer.node.call(on.on_token("balanceOf", on.court)) == 0
            accused = village.cast.player_of[village.cast.i1].wallet.address
            award = village.cast.view.result.awards[number(village.cast.i1)]
            # Each player came with a token.
            kept = await payer.node.call(on.on_token("balanceOf", accused)) - ONE_TOKEN

    stakes = [report.balance for report in reports[:5]]
    if last_seen is Stage.DRAWING:
        assert (stakes, kept) == ([STAKE] * 5, award)
    else:  # The three who voted share two fines, and a relief that is less than their token.
        assert sum(stakes[:3]) == 3 * STAKE + 2 * ONE_TOKEN + award // 2
        assert max(stakes[:3]) - min(stakes[:3]) <= 1
        assert stakes[3:] == [STAKE - ONE_TOKEN] * 2
        assert kept == award - award // 2
