"""A form for long text.

Unlike Streamlit's own fields, it counts what is typed, neither cuts a long paste short nor sends
it, and keeps its draft through a reload.
"""

import hashlib
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

import streamlit as st
from pydantic import BaseModel

from nightwolf_client import NightwolfError, Player
from nightwolf_dashboard.components import component
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit


class Field(NamedTuple):
    name: str
    label: str
    longest: int
    too_long: str
    """The refusal of anything longer."""
    lines: int = 1
    value: str = ""


class Draft(BaseModel):
    """The form as it was when a button was pressed."""

    id: str
    salt: str
    button: str
    typed: dict[str, str]

    @property
    def nonce(self) -> bytes:
        """The same however often this draft is sent with these words, even after a reload."""
        words = sorted((name, text) for name, text in self.typed.items() if name != "name")
        return hashlib.sha256(ascii([self.salt, words]).encode()).digest()


Action = Callable[[Player, Draft], Awaitable[Place | str | None]]
"""Gives where to go next, or what was done. Either empties the form, and `None` leaves it be."""


def show_quill(
    visit: Visit,
    key: str,
    heading: str,
    fields: Sequence[Field],
    buttons: Mapping[str, Action],
    note: str = "",
) -> Draft | None:
    """The draft that was last pressed, if it was neither taken nor refused."""
    key = f"quill-{key}"
    state, errand = st.session_state, f"{key} errand"

    def press() -> None:
        if pressed := state.get(key, {}).get("press"):
            draft = Draft.model_validate(pressed)
            if errand not in state or state[errand][0].id != draft.id:
                state[errand] = draft, visit.start(lambda p: buttons[draft.button](p, draft))

    def go() -> None:
        if place := state.get(key, {}).get("go"):
            st.query_params.from_dict(place)

    if is_new := key not in state:  # The form is new, or has been left and come back to.
        state.pop(errand, None)
    answer: dict[str, object] = {"id": state.setdefault("quill session", secrets.token_hex())}
    draft, work = state.get(errand, (None, None))
    if draft:
        answer = {"id": draft.id}
        try:
            if outcome := work.result():
                answer["done" if isinstance(outcome, str) else "go"] = outcome
        except NightwolfError as error:
            answer["refusal"] = str(error)
    form = {
        "key": key,
        "heading": heading,
        "note": note,
        "buttons": list(buttons),
        "answer": answer,
    }
    given = form | {"fields": [field._asdict() for field in fields]}
    told = component("quill")(key=key, data=[given], on_press_change=press, on_go_change=go)
    if is_new and told.get("press"):  # After a restart, no callback was there to hear it.
        press()
        st.rerun()
    return draft if answer.keys() == {"id"} else None
