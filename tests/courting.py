"""Short ways to bring a grievance to where a test begins."""

import asyncio

from eth_abi import abi
from eth_utils import keccak

from nightwolf_client import ONE_TOKEN, Phase
from nightwolf_client.althing.cases import STAKE
from nightwolf_client.chain.court import _PLEA, Plea
from nightwolf_client.chain.structs import Signature, to_bits
from nightwolf_client.protocol import Relayed
from tests.playing import number

BOAST = "I have sold my vote to the highest bidder"
MARKUP = "<img src=//elsewhere.invalid/a> ![b](//elsewhere.invalid/b) {{ 1 }}"


async def swear_in(server, jurors):
    for juror in jurors:
        await juror.faucet(STAKE)
        await juror.court.enlist()
    await server.skip_to(await jurors[0].now() + 2)


async def settle(cast):
    """The living all speak, `i1` boasts, and `w1`, the last nightwolf, is purged."""
    for seat in cast.seats.values():
        if seat.view.is_alive:
            await seat.say(BOAST if seat is cast.i1 else "Hail")
    await cast.purge(cast.w1)
    await cast.finish(Phase.SETTLED)
    return cast


def boast_in(seat):
    return [message for message in seat.view.messages if message.text == BOAST]


async def accuse(cast, plaintiff, *accused, statement="He was bought."):
    """Files with the boast as its exhibit, and gives the case's game and seat."""
    player = cast.player_of[plaintiff]
    if await player.balance(player.wallet.address) < ONE_TOKEN:
        await player.faucet(ONE_TOKEN)
    case = await player.court.file(
        cast.view.game, map(number, accused), statement, boast_in(plaintiff)
    )
    return case.game, case.seat


async def until(look, condition):
    async with asyncio.timeout(40):
        while not condition(found := await look()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found


async def reaches(player, case, stage):
    """The hearing, once the case is at that stage and the index has caught up with it."""
    await until(lambda: player.court.hearing(*case), lambda found: found.case.stage is stage)
    return await player.court.hearing(*case)


async def end_window(server, cast):
    await server.skip_to(cast.view.deadline)
    await cast.w1.until(lambda view: view.phase is Phase.FINALIZED)


async def file_nonsense(player, game, seat, accused, true):
    """Files what our client never would: invalid UTF-8, and seven forgeries of a `true` exhibit."""
    forgeries = [
        *({"text": f"{true.text} "}, {"text": MARKUP}, {"day": true.day + 1}, {"seat": seat}),
        *({"signature": Signature(bytes(32), bytes(32))}, {"seat": 64}),
        {"day": 2**256 - 1, "seat": 2**256 - 1},
    ]
    plea = Plea(f"@@ {MARKUP}", (true, *(true._replace(**each) for each in forgeries)))
    on, bits, spoilt = player.deployment, to_bits([accused]), (b"@@ <", b"\xff\xfe <")
    agreed = abi.encode(["uint256", "uint256", _PLEA], [game, bits, plea]).replace(*spoilt)
    await player.faucet(ONE_TOKEN)
    bond = await player._purse.payment(on.court, ONE_TOKEN, keccak(agreed))
    call = on.on_court("file", game, seat, (await player.record(game)).verdict, bits, plea, bond)
    await player._post("relay", Relayed(to=on.court, data=call.data.replace(*spoilt)))
