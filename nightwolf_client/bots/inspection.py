"""Mistakes in a bot's class that would cost it every move, found before it plays."""

import difflib
import inspect
import logging
from weakref import WeakSet

from nightwolf_client import NightwolfError
from nightwolf_client.bots.bot import Bot

_METHODS = {name: each for name, each in vars(Bot).items() if inspect.isfunction(each)}
_sound = WeakSet[type[Bot]]()
_log = logging.getLogger(__name__)


def inspected(kind: type[Bot]) -> type[Bot]:
    """Raises `NightwolfError`, or for a method that seems misspelt, warns once."""
    if kind in _sound:
        return kind
    if not _takes(kind.__init__, 1):
        raise NightwolfError(f"{kind.__name__} is made with no arguments. Give its own defaults.")
    for name, model in _METHODS.items():
        wanted, method = inspect.signature(model).parameters, inspect.getattr_static(kind, name)
        is_async = inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method)
        if is_async or (inspect.isfunction(method) and not _takes(method, len(wanted))):
            plain = f"def {name}({', '.join(wanted)})"
            raise NightwolfError(f"Write {kind.__name__}.{name} as `{plain}`, and return the move.")
    unwritten = [name for name, model in _METHODS.items() if getattr(kind, name) is model]
    for name in (name for name in dir(kind) if name not in _METHODS and name[0] != "_"):
        for meant in difflib.get_close_matches(name.lower(), unwritten, 1, cutoff=0.8):
            _log.warning("%s.%s is no move. Did you mean `%s`?", kind.__name__, name, meant)
    _sound.add(kind)
    return kind


def _takes(function: object, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))  # type: ignore[arg-type]
    except TypeError:
        return False
    return True
