"""The profile that `nightwolf bot` plays with, and the folder that keeps it."""

import itertools
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from urllib.parse import quote

import click

from nightwolf_client import Bot, KeyWallet, Mode, NightwolfError, Player, Refused
from nightwolf_client.althing.standings import plain_name
from nightwolf_client.bots.admission import admit_house_bot
from nightwolf_client.bots.catalogue import is_house_bot
from nightwolf_client.cli.dashboard import AlreadyRunning, claim
from nightwolf_client.names import BOT_MARK, as_bot, is_bot, tidy_name
from nightwolf_client.server.signpost import find_server
from nightwolf_client.servers import check_server, parse_server

_LONGEST_NAME = 24
_ROOM_FOR_A_NUMBER = 5


@asynccontextmanager
async def lodge(
    kind: type[Bot], mode: Mode, typed: str | None, data: Path, name: str | None, key: Path | None
) -> AsyncIterator[tuple[Player, Path]]:
    """Signs up on first use. With no `name`, each copy that runs at once has its own profile."""
    server, host = parse_server(find_server(typed, data))
    deployment = await check_server(server)
    if is_house_bot(kind):
        admit_house_bot(deployment, mode)
    stem = kind.__name__[: _LONGEST_NAME - _ROOM_FOR_A_NUMBER - len(BOT_MARK)]
    chosen = None if name is None else _marked(kind, tidy_name(name))
    wallet = key and KeyWallet.from_file(key)
    only = wallet.address if wallet else chosen
    home = data / "own-bots" / f"at-{quote(host, safe='')}"
    with _room(home, _copies(stem) if only is None else [only]) as (room, folder):
        wallet = wallet or KeyWallet.from_file(folder / "wallet.key")
        async with Player(server, wallet, folder=folder) as player:
            if (profile := await player.profile()) is None:
                try:
                    profile = await player.sign_up(chosen or (as_bot(stem) if key else room))
                except Refused as refused:
                    if chosen or refused.name != "NameTaken":
                        raise
                    profile = await player.sign_up(as_bot(f"{stem} {wallet.address[2:6]}"))
            _check(plain_name(profile.name), chosen, needs_mark=is_house_bot(kind))
            click.echo(f"Playing as {plain_name(profile.name)}, with the wallet {wallet.address}.")
            yield player, folder


def _marked(kind: type[Bot], name: str) -> str:
    if not name or len(name) > _LONGEST_NAME:
        raise Refused("BadNameLength")
    if is_house_bot(kind) and len(as_bot(name)) > _LONGEST_NAME:
        most = _LONGEST_NAME - len(BOT_MARK)
        raise NightwolfError(f"A house bot's name has {most} characters at most, and “the bot”.")
    return as_bot(name) if is_house_bot(kind) else name


def _check(name: str, chosen: str | None, *, needs_mark: bool) -> None:
    """A profile's name is for good."""
    if needs_mark and not is_bot(name):
        raise NightwolfError(
            f"That wallet's profile is {name}, and a house bot's must end in “the bot”. "
            "Use another --key, or none."
        )
    if chosen and chosen.casefold() != name.casefold():
        raise NightwolfError(f"That wallet's profile is named {name}. Leave out --name.")


def _copies(stem: str) -> Iterator[str]:
    yield as_bot(stem)
    yield from (as_bot(f"{stem} {number}") for number in itertools.count(2))


@contextmanager
def _room(home: Path, names: Iterable[str]) -> Iterator[tuple[str, Path]]:
    """The first of them that no other process has."""
    with ExitStack() as stack:
        for name in names:
            folder = home / quote(name.casefold().replace(" ", "-"), safe="").replace(".", "%2E")
            try:
                stack.enter_context(claim(folder))
            except AlreadyRunning:
                continue
            yield name, folder
            return
    raise NightwolfError(f"{name} is already playing. Stop it, or use another --name or --key.")
