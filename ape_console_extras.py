"""The names in `ape console`. A script imports them: see docs/console.md."""

from IPython.core.interactiveshell import InteractiveShell as _InteractiveShell

from nightwolf_client.console.shell import furnish as _furnish


def ape_init_extras() -> dict[str, object]:
    return _furnish(_InteractiveShell.instance().user_ns)
