"""Which player someone means."""

import difflib
from collections.abc import Callable, Sequence

from anyascii import anyascii

from nightwolf_client.errors import NightwolfError

Who = int | str
"""A seat's number, or its name in any case, with or without accents. Its start will do."""


def find_seat(who: Who, names: Sequence[str]) -> int:
    """A near miss is not taken for a name, since some moves are final."""
    typed, folded = _fold(str(who)[:80]), [_fold(name) for name in names]
    if typed.removeprefix("-").isdecimal():
        if int(typed) not in range(len(names)):
            raise NightwolfError(f"There is no seat {typed}. They go from 0 to {len(names) - 1}.")
        return int(typed)
    if not (typed and isinstance(who, str)):
        raise NightwolfError("Name a player by seat number or by name.")
    for fits in (typed.__eq__, _starts(f"{typed} "), _starts(typed)):
        match [seat for seat, name in enumerate(folded) if fits(name)]:
            case [seat]:
                return seat
            case [_, *_] as seats:
                raise NightwolfError(f"{who!r} could be {' or '.join(names[s] for s in seats)}.")
    first_words = [name.partition(" ")[0] for name in folded]
    near = difflib.get_close_matches(typed.partition(" ")[0], first_words, 1)
    hint = f" Did you mean {names[first_words.index(near[0])]}?" if near else ""
    raise NightwolfError(f"Nobody here is named {who[:80]!r}.{hint}")


def _starts(start: str) -> Callable[[str], bool]:
    return lambda name: name.startswith(start)


def _fold(name: str) -> str:
    return " ".join(anyascii(name).lower().split())
