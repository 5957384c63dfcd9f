"""The local chain's jurors. These bots play in no game, so any case can draw them.

This also answers for the house's players when they are accused.
"""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Never

from nightwolf_client import KeyWallet, NightwolfError, Player, Refused
from nightwolf_client.althing.cases import RELIEFS, STAKE, Case
from nightwolf_client.althing.court import Hearing
from nightwolf_client.althing.pleas import Pleading

NAMES = ("Forseti", "Syn", "Urd", "Verdandi", "Skuld", "Mimir", "Kvasir")
_TIME_TO_REPLY = 300
_TIME_TO_ANSWER = 5
_LOOK_EVERY = 1
_ANSWER = "I played as my role and the rules allowed. Let the jury weigh what was said."
_log = logging.getLogger(__name__)


def judge(hearing: Hearing) -> int:
    """The relief, in percent. A bot cannot read, so it weighs only what can be checked.

    A quarter for each true exhibit of the accused's own words, up to three, and one more if none of
    them gave a reply free of forgery. A plaintiff with a forgery, or no such exhibit, gets nothing.
    """
    accused = {party.seat for party in hearing.case.accused}
    quoted = {each for each in hearing.complaint.exhibits if each.seat in accused}
    if not quoted or not _is_honest(hearing.complaint):
        return 0
    is_answered = any(map(_is_honest, hearing.replies))
    return RELIEFS[min(len(quoted), 3) + (not is_answered)]


class Jurors:
    """`folder` is the house's, and `pace` scales every pause."""

    def __init__(self, url: str, folder: Path, *, pace: float = 1) -> None:
        self._url, self._folder, self._pace = url, folder, pace
        self._open: set[int] = set()
        self.are_sworn = asyncio.Event()
        """Set once they can be drawn for any game that opens."""

    async def run(self) -> Never:
        async with AsyncExitStack() as stack:
            bots = {name: await stack.enter_async_context(self._player(name)) for name in NAMES}
            clerk = bots[NAMES[0]]
            if not clerk.deployment.is_local:
                raise NightwolfError("House bots serve on the local chain only.")
            while True:
                try:
                    await self._sit(clerk, bots)
                except NightwolfError as error:
                    _log.info("The bots of the jury will try again. %s", error)
                await asyncio.sleep(_LOOK_EVERY * max(self._pace, 0.2))

    def _player(self, name: str) -> Player:
        folder = self._folder / "jurors" / name.lower()
        return Player(self._url, KeyWallet.from_file(folder / "wallet.key"), folder=folder)

    async def _sit(self, clerk: Player, bots: dict[str, Player]) -> None:
        cases = await clerk.court.open_cases()
        was_open, self._open = self._open, {case.number for case in cases}
        # A fine, at the close of a case, ends a juror's service.
        if was_open - self._open or not self.are_sworn.is_set():
            if any(await asyncio.gather(*map(_enlist, bots, bots.values()))):
                await asyncio.sleep(1)  # A juror must have enlisted in an earlier second.
            self.are_sworn.set()
        for case in cases:
            with suppress(Refused):  # The case has moved on meanwhile.
                await self._hear(case, clerk, list(bots.values()))

    async def _hear(self, case: Case, clerk: Player, bots: list[Player]) -> None:
        silent = {each.wallet for each in case.accused if case.awaits_reply(each.wallet)}
        voters = [bot for bot in bots if case.awaits_ballot(bot.wallet.address)]
        if not voters:
            return
        waited = await clerk.now() - case.filed_at
        if silent and waited >= _TIME_TO_ANSWER * self._pace:
            await self._answer(case, silent)
        if not silent or waited >= _TIME_TO_REPLY * self._pace:
            percent = judge(await clerk.court.hearing(case.game, case.seat))
            for bot in voters:
                await bot.court.vote(case.game, case.seat, percent)

    async def _answer(self, case: Case, silent: set[str]) -> None:
        for wallet in map(KeyWallet.from_file, self._folder.glob("*/wallet.key")):
            if wallet.address in silent:
                async with Player(self._url, wallet) as player:
                    await player.court.reply(case.game, case.seat, _ANSWER)


def _is_honest(pleading: Pleading) -> bool:
    return all(exhibit.is_genuine for exhibit in pleading.exhibits)


async def _enlist(name: str, bot: Player) -> bool:
    """Whether it had to."""
    juror = await bot.court.juror()
    if juror.is_serving or (juror.stake == STAKE and await bot.now() < juror.free_at):
        return False
    if await bot.profile() is None:
        try:
            await bot.sign_up(f"{name} the bot")
        except Refused as refused:
            if refused.name != "NameTaken":
                raise
            await bot.sign_up(f"{name} the bot {bot.wallet.address[2:6]}")
    await bot.faucet(STAKE)
    await bot.court.enlist()
    return True
