"""The bots of the local chain, and the tables at which they sit.

Twelve always wait in the Standard queue, so any one player who joins them makes thirteen. The same
twelve join a Staked queue that has someone in it, and as many as a host asks for join a lobby, or
an organiser a tournament.
"""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Never

from nightwolf_client import (
    ONE_TOKEN,
    KeyWallet,
    LobbyView,
    Mode,
    NightwolfError,
    Player,
    Refused,
    Seat,
    Unreachable,
    as_bot,
)
from nightwolf_client.althing.standings import Stage, TournamentView
from nightwolf_client.bots import contender
from nightwolf_client.bots.admission import admit_house_bot
from nightwolf_client.bots.catalogue import BotLike, find_bot
from nightwolf_client.bots.conduct import Conduct, log_lapse
from nightwolf_client.bots.names import NAMES, REGULARS
from nightwolf_client.bots.steward import Lapse

_WITH_HEIRS = tuple(f"{name}{numeral}" for numeral in ("", " II", " III") for name in NAMES)
"""Enough for the largest tournament."""
_ENTERING_AT_ONCE = 13
_TIME_TO_SEAT = 15
_RETRY_AFTER = 1
_log = logging.getLogger(__name__)


class House:
    """All play as `bot` does, and `pace` scales every pause.

    They re-enter in a Friendly only. Elsewhere a bond comes from a deposit, and one made at need
    would show which avatar is a bot.
    """

    _stack: AsyncExitStack
    _tasks: asyncio.TaskGroup

    def __init__(self, url: str, folder: Path, *, pace: float = 1, bot: BotLike = "sage") -> None:
        self._url, self._folder, self._pace, self._bot = url, folder, pace, bot
        self._players: dict[str, Player] = {}
        known = (n for n in _WITH_HEIRS if n in REGULARS or (folder / n.lower()).exists())
        self._wallets = {name: self._wallet(name) for name in known}
        self._stakes: set[int] = set()
        self._is_awake = asyncio.Event()
        self._inviting, self._entering = asyncio.Lock(), asyncio.Lock()

    async def run(self) -> Never:
        async with AsyncExitStack() as self._stack, asyncio.TaskGroup() as self._tasks:
            # The sage's imports must not hold up a server in this process.
            loading = self._tasks.create_task(asyncio.to_thread(find_bot, self._bot))
            players = await asyncio.gather(*map(self._player, self._wallets))
            self._bot = await loading
            for player in players:
                for game in player.games:
                    self._sit(player, self._return_to(player, game))
            for name in self._wallets:
                for note in (self._folder / name.lower()).glob("*.tournament"):
                    self._tasks.create_task(self._contend(name, int(note.stem)))
            for name in REGULARS:
                self._tasks.create_task(self._keep_queueing(self._players[name]))
            self._is_awake.set()
            await asyncio.Future[Never]()

    async def fill_lobby(self, invitation: str, members: int) -> None:
        await self._is_awake.wait()
        async with self._inviting:
            lobby, names = await self._players[NAMES[0]].lobby(invitation), iter(NAMES)
            while called := list(islice(names, max(0, members - len(lobby.view.members)))):
                await asyncio.gather(*(self._join(name, lobby.view) for name in called))
                await lobby.refresh()

    async def fill_tournament(self, tournament: int, entrants: int) -> None:
        """They go on entering, even if the caller stops waiting."""
        await self._is_awake.wait()
        await asyncio.shield(self._tasks.create_task(self._fill_tournament(tournament, entrants)))

    def fill_table(self, stake: int) -> None:
        if self._is_awake.is_set() and stake not in self._stakes:
            self._stakes.add(stake)
            self._tasks.create_task(self._fill_table(stake))

    def has_wallet(self, wallet: str) -> bool:
        return any(each.address == wallet for each in self._wallets.values())

    def _wallet(self, name: str) -> KeyWallet:
        return KeyWallet.from_file(self._folder / name.lower() / "wallet.key")

    async def _join(self, name: str, view: LobbyView) -> None:
        player = await self._player(name)
        if all(member.wallet != player.wallet.address for member in view.members):
            with suppress(Refused):  # It was removed, or someone has taken its name.
                await _sign_up(player, name)
                lobby = await player.lobby(view.invitation)
                await lobby.join()
                self._sit(player, lobby.seat())

    async def _fill_tournament(self, tournament: int, entrants: int) -> None:
        read, names = self._players[NAMES[0]].tournaments.read, iter(_WITH_HEIRS)
        with suppress(Unreachable):
            async with self._entering:
                while (view := await read(tournament)).stage is Stage.OPEN:
                    wanted = min(max(0, entrants - view.entrants), _ENTERING_AT_ONCE)
                    if not (called := list(islice(names, wanted))):
                        return
                    await asyncio.gather(*(self._enter(name, view) for name in called))

    async def _enter(self, name: str, view: TournamentView) -> None:
        player = await self._player(name)
        if not view.has_entrant(player.wallet.address):
            with suppress(NightwolfError):  # Entries have closed, or someone has taken its name.
                await contender.patiently(lambda: _sign_up(player, name))
                self._note(name, view.id).touch()
                await contender.enter(player, view.id, view.fee)
            # Whatever the answer was: one who is not in hears so at once.
            self._tasks.create_task(self._contend(name, view.id))

    async def _contend(self, name: str, tournament: int) -> None:
        async for seat in contender.seats_in(player := self._players[name], tournament):
            self._tasks.create_task(self._play_out(player, seat))
        self._note(name, tournament).unlink(missing_ok=True)

    def _note(self, name: str, tournament: int) -> Path:
        """While this file exists, the bot returns to the tournament after a restart."""
        return self._folder / name.lower() / f"{tournament}.tournament"

    async def _fill_table(self, stake: int) -> None:
        players = [self._players[name] for name in REGULARS]
        await asyncio.gather(*(self._take(player, _staking(player, stake)) for player in players))
        await asyncio.sleep(_RETRY_AFTER)  # Until the server has seen the unseated leave.
        self._stakes.remove(stake)

    async def _player(self, name: str) -> Player:
        if name not in self._players:
            if name not in self._wallets:
                self._wallets[name] = self._wallet(name)
            player = Player(self._url, self._wallets[name], folder=self._folder / name.lower())
            self._players[name] = await self._stack.enter_async_context(player)
            admit_house_bot(player.deployment, Mode.STANDARD)
            if name in REGULARS:
                await _sign_up(player, name)
        return self._players[name]

    async def _return_to(self, player: Player, game: int) -> Seat:
        try:
            return await player.rejoin(game)
        except Refused as refused:
            if refused.name != "NotStarted" or game not in player.invitations:
                raise
        return await (await player.lobby(player.invitations[game])).seat()

    async def _keep_queueing(self, player: Player) -> Never:
        while True:
            if not await self._take(player, player.queue()):
                await asyncio.sleep(_RETRY_AFTER)

    def _sit(self, player: Player, sitting: Awaitable[Seat]) -> None:
        self._tasks.create_task(self._take(player, sitting))

    async def _take(self, player: Player, sitting: Awaitable[Seat]) -> bool:
        """Whether the bot got a seat. If so, it plays on by itself."""
        try:
            seat = await sitting
        except (NightwolfError, TimeoutError) as error:
            _log.info("A bot got no seat. %s", error)
            return False
        self._tasks.create_task(self._play_out(player, seat))
        return True

    async def _play_out(self, player: Player, seat: Seat) -> None:
        lapses: list[Lapse] = []
        fund = partial(contender.top_up, player, ONE_TOKEN)
        async with seat:
            try:
                conduct = Conduct(seat, self._bot, pace=self._pace, fund=fund, report=lapses.append)
                await conduct.play()
                if lapses:  # They would show its role to a person who plays in this terminal.
                    await seat.until(lambda view: view.is_over)
                for lapse in lapses:
                    log_lapse(lapse)
            except Exception:  # noqa: BLE001 - One bot must not stop the server.
                _log.exception("A bot has left game %d, which goes on without it.", seat.view.game)
        player.forget(seat.view.game)


async def _sign_up(player: Player, name: str) -> None:
    if await player.profile() is None:
        await player.sign_up(as_bot(name))


async def _staking(player: Player, stake: int) -> Seat:
    await player.faucet(stake)
    await player.deposit(stake, accept_hint=True)
    return await asyncio.wait_for(player.queue(stake=stake), _TIME_TO_SEAT)
