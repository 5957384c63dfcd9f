"""The components that draw what Streamlit's own widgets cannot."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

STATIC = Path(__file__).parent / "static"


def show_component(name: str, given: str, *, key: str) -> None:
    """It reruns the script only to go elsewhere."""

    def go() -> None:
        # A second call can come when the component has already gone.
        if (place := st.session_state.get(key, {}).get("go")) is not None:
            st.query_params.from_dict(place)

    # A bare string would have Streamlit import pandas, to see whether it is a table.
    is_new = key not in st.session_state
    told = component(name)(key=key, data=[given], on_go_change=go)
    if is_new and told.get("go") is not None:  # After a restart, no callback was there to hear it.
        go()
        st.rerun()


@cache
def component(name: str) -> Callable[..., Any]:
    """The files of its folder, after the common ones. Its scripts become one module."""

    def joined(kind: str) -> str:
        folders = ["stage", name] if name in ("table", "saga") else [name]
        own = (path for each in folders for path in sorted((STATIC / each).glob(f"*.{kind}")))
        # A part of the Althing may override the style that all its sheets share.
        paths = [*STATIC.glob(f"common.{kind}"), *sorted(own, key=lambda p: p.stem != "sheet")]
        return "\n".join(path.read_text("utf-8") for path in paths)

    return st.components.v2.component(
        f"nightwolf_{name}", html=joined("html"), css=joined("css"), js=joined("js")
    )
