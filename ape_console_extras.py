"""The names in `ape console`. A script imports them: see docs/console.md."""

from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from nightwolf_client.console import shell as _shell


def ape_init_extras() -> dict[str, Any]:
    # Ape hands out its extras one look-up at a time, which a class body and the Tab key bypass.
    InteractiveShell.instance().user_ns.update(names := _shell.names())
    return names
