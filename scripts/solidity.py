"""The project's Solidity as input for solc, for the tools that compile it without Ape."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
SOLC = ROOT / "toolchain" / "solc-v0.8.39"
_IMPORT = re.compile(r'^import\b[^;]*?"([^"]+)"', re.MULTILINE)


def own_sources(root: Path = ROOT) -> dict[str, str]:
    """The text of each file in `contracts/`, by its path."""
    paths = (path.relative_to(root) for path in sorted(root.glob("contracts/**/*.sol")))
    return {
        path.as_posix(): (root / path).read_text("utf-8")
        for path in paths
        if ".cache" not in path.parts
    }


def with_imports(names: Iterable[str], sources: Mapping[str, str]) -> dict[str, str]:
    """These files and all that they import. A file that is not in `sources` is npm's."""
    found: dict[str, str] = {}
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found[name] = sources[name] if name in sources else (ROOT / name).read_text("utf-8")
        for path in _IMPORT.findall(found[name]):
            if path.startswith("."):
                waiting.append(posixpath.normpath(f"{posixpath.dirname(name)}/{path}"))
            else:
                waiting.append(f"node_modules/{path}" if path.startswith("@") else path)
    return found


def standard_input(sources: Mapping[str, str], **settings: Any) -> dict[str, Any]:
    return {
        "language": "Solidity",
        "sources": {name: {"content": text} for name, text in sources.items()},
        "settings": {"evmVersion": "cancun", "remappings": ["@=node_modules/@"], **settings},
    }
