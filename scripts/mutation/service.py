"""A long-lived child process that answers each line with a line."""

import subprocess
from pathlib import Path
from subprocess import PIPE

import click


class Service:
    def __init__(self, *command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> None:
        # Out of reach of Ctrl-C, which would look like a failed test. `close` ends it instead.
        self._process = subprocess.Popen(  # noqa: S603
            command, cwd=cwd, env=env, stdin=PIPE, stdout=PIPE, text=True, start_new_session=True
        )
        self._name = command[-1]

    def ask(self, line: str) -> str:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies  # noqa: PT018, S101
        print(line, file=requests, flush=True)
        if not (reply := replies.readline()):
            raise click.ClickException(f"{self._name} has stopped.")
        return str(reply)

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
