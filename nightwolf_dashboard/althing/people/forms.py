"""Signing up, and choosing where awards go."""

import streamlit as st

from nightwolf_client import Player
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.hall.forms import ask_name, refusals, show_refusal
from nightwolf_dashboard.visits import Visit


def show_sign_up(visit: Visit) -> None:
    show_sheet("people/sign_up")
    with st.form("sign-up"):
        name, address = (
            ask_name(visit, None) or "",
            _ask_address("Award address, if not your wallet"),
        )

        async def sign_up(player: Player) -> None:
            if await player.profile() is None:  # Or another tab, or the first click, has done it.
                await player.sign_up(name, award_address=address)

        if st.form_submit_button("Sign up", type="primary"):
            with refusals():
                visit.run(sign_up)
                st.rerun()


def show_award_address(visit: Visit) -> None:
    # Each change gives the form a new key, so that a second click finds nothing to press.
    turn = st.session_state.get("award addresses", 0)
    with st.form(f"award address {turn}"):
        st.subheader("Where your awards go", anchor=False)
        address = _ask_address("New award address")
        st.caption(
            "Awards that are still held go there too. Tokens already paid stay where they are."
        )
        with st.container(horizontal=True):
            is_changed = st.form_submit_button("Change the address")
            is_reset = st.form_submit_button("Use my wallet")
        if is_changed and address is None:
            show_refusal("Paste the new address first.")
        elif is_changed or is_reset:
            with refusals():
                visit.run(lambda player: player.set_award_address(None if is_reset else address))
                st.session_state["award addresses"] = turn + 1
                st.session_state["award address is changed"] = True
                st.rerun()
        if st.session_state.pop("award address is changed", False):
            st.html('<p class="done" role="status">Your award address is changed.</p>')


def _ask_address(label: str) -> str | None:
    return st.text_input(label, placeholder="0x…", autocomplete="off").strip() or None
