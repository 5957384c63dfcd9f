"""New players, funded and seated for each mode, as they would do it themselves."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack

from nightwolf_client import ONE_TOKEN, HouseRules, KeyWallet, Player, Seat


async def sign_up_table(stack: AsyncExitStack, url: str, size: int = 13) -> list[Player]:
    """Each has an award address that is not its wallet."""
    players = [Player(url, KeyWallet()) for _ in range(size)]
    for player in players:
        await stack.enter_async_context(player)
    await asyncio.gather(
        *(
            p.sign_up(f"Player {p.wallet.address[2:12]}", award_address=KeyWallet().address)
            for p in players
        )
    )
    return players


async def queue_up(players: Sequence[Player], stake: int | None, *, reentry: bool) -> list[Seat]:
    async def fund(player: Player) -> None:
        await player.faucet(amount)
        await player.deposit(amount)

    if amount := (stake or 0) + ONE_TOKEN * reentry:
        await asyncio.gather(*map(fund, players))
    return await asyncio.gather(*(player.queue(stake=stake, reentry=reentry) for player in players))


async def hold_friendly(
    players: Sequence[Player], rules: HouseRules, *, bonds: bool, with_bots: bool = False
) -> list[Seat]:
    """The first player is host and benefactor. With `bonds`, each can afford to re-enter."""
    host, pot = players[0], (rules.seats if with_bots else len(players)) * ONE_TOKEN
    hosted = await host.host(rules)
    await host.faucet(pot)
    await hosted.post(pot)
    if bonds:
        await asyncio.gather(*(player.faucet(ONE_TOKEN) for player in players))
    lobbies = await asyncio.gather(*(player.lobby(hosted.invitation) for player in players))
    await asyncio.gather(*(lobby.join() for lobby in lobbies))
    await (hosted.add_bots() if with_bots else hosted.refresh())
    await hosted.start()
    return await asyncio.gather(*(lobby.seat() for lobby in lobbies))
