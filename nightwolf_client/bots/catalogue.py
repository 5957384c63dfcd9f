"""Finding a bot by what its author typed: a house bot's name, or `FILE.py:Class`."""

import difflib
import sys
import traceback
import zlib
from pathlib import Path
from types import ModuleType

import nightwolf_client
from nightwolf_client import NightwolfError
from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.inspection import inspected

HOUSE_BOTS = ("lots", "naive", "sage")
BotLike = str | type[Bot]


def find_bot(given: BotLike) -> type[Bot]:
    """The class may be left out of `FILE.py:Class` if the file defines only one bot."""
    if not isinstance(given, str):
        if isinstance(given, type) and issubclass(given, Bot):
            return inspected(given)
        raise NightwolfError("A bot is a name, or a subclass of Bot: the class, not an instance.")
    typed = given.strip()
    if typed.lower() in HOUSE_BOTS:
        house_bot: type[Bot] = getattr(nightwolf_client, typed.capitalize())
        return house_bot
    file, _, name = (f"{typed}:" if typed.lower().endswith(".py") else typed).rpartition(":")
    if not file.strip().lower().endswith(".py"):
        near = difflib.get_close_matches(typed[:20].lower(), HOUSE_BOTS, 1)
        hint = f"Did you mean {near[0]}?" if near else f"There are {', '.join(HOUSE_BOTS)}."
        raise NightwolfError(f"No bot is named {typed[:80]!r}. {hint} Your own is FILE.py:Class.")
    return inspected(_bot_in(_load(Path(file.strip()).expanduser()), name.strip(), file.strip()))


def is_house_bot(kind: type[Bot]) -> bool:
    return kind.__module__.startswith(f"{__package__}.")


def _load(path: Path) -> ModuleType:
    """As Python runs a script: what lies beside the file can be imported."""
    if not path.is_file():
        raise NightwolfError(f"There is no file {path}.")
    module = ModuleType(f"nightwolf_bot_{zlib.crc32(bytes(path.resolve())):x}")
    module.__file__, sys.modules[module.__name__] = str(path.resolve()), module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))  # noqa: S102
    except (Exception, SystemExit) as error:  # noqa: BLE001 - It is somebody else's code.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}," for frame in frames if frame.filename == str(path)]
        problem = f"{type(error).__name__}: {error}"
        raise NightwolfError(f"{path}{''.join(lines[-1:])} cannot be loaded. {problem}") from None
    return module


def _bot_in(module: ModuleType, name: str, file: str) -> type[Bot]:
    classes = {key: each for key, each in vars(module).items() if isinstance(each, type)}
    bots = {key: each for key, each in classes.items() if issubclass(each, Bot)}
    own = [key for key, each in bots.items() if each.__module__ == module.__name__]
    meant = [name] if name in bots else [key for key in own if name.lower() in ("", key.lower())]
    if len(meant) == 1:
        return bots[meant[0]]
    if name in classes or not own:
        lack = f"{name} in {file} is not a" if name in classes else f"{file} has no"
        raise NightwolfError(f"{lack} subclass of nightwolf_client.Bot.")
    raise NightwolfError(f"Name one of the bots in {file}, after a colon: {', '.join(own)}.")
