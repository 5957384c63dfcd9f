"""Every error that Nightwolf raises."""

from typing import Any

from nightwolf_client.reasons import REASONS


class NightwolfError(Exception):
    """The base of all Nightwolf's errors. Its text is one line that is fit to show."""

    def _render_traceback_(self) -> list[str]:
        """What IPython, and so `ape console`, shows in place of a traceback."""
        return [printable(f"{type(self).__name__}: {self}")]


class Refused(NightwolfError):
    """A contract, the server or the client turned a request down. Nothing was changed.

    `name` is the contract's own error name, where a contract has the rule. `values` are that
    error's arguments, if it came straight from the contract. `detail` follows the reason.
    """

    def __init__(self, name: str, values: tuple[Any, ...] = (), detail: str = "") -> None:
        self.name, self.values = name, values
        super().__init__(f"{REASONS.get(name, f'Refused: {name}.')} {detail}".strip())


class Unreachable(NightwolfError):
    """The server or the chain did not answer. A request may or may not have been carried out."""


def printable(text: str) -> str:
    """Without line ends, or any character that could command a terminal."""
    return "".join(filter(str.isprintable, text))


def loggable(error: Exception) -> str:
    """The text of an error that is not ours might quote a secret, so that gives only its type."""
    return str(error) if isinstance(error, NightwolfError) else type(error).__name__
