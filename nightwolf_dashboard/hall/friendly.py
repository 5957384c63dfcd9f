"""The form that sets a Friendly's rules (M3) and opens its lobby."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from nightwolf_client import HouseRules, NightwolfError, Player, Profile, deck_for, house_rules
from nightwolf_dashboard.hall.forms import ask_name, go_to, refusals
from nightwolf_dashboard.lobby.balance import ASK_EVERY, balance
from nightwolf_dashboard.places import Place, in_lobby
from nightwolf_dashboard.visits import Visit, introduce
from nightwolf_dashboard.words import LENGTHS, SWITCHES, cast_of

_COUNTS = ("seats", "nightwolves", "seeresses", "doctors")
_ABOUT = """
- **7 to 64** play under their own names. You invite them with a link, and bots can fill the rest.
- A **doctor** protects one player by day. A nightwolf who attacks that player is caught.
- **One token a player** is posted, by anyone. Survivors who took part share seven eighths.
"""


def show_friendly(visit: Visit, profile: Profile | None) -> None:
    with st.form("friendly", enter_to_submit=False):
        name = ask_name(visit, profile)
        changes = _ask_rules()
        plays = st.checkbox("I play too", value=True)
        if st.form_submit_button("Open the lobby", type="primary", width="stretch"):
            with refusals():
                go_to(
                    visit.run(partial(_host, name=name, rules=house_rules(**changes), plays=plays))
                )
        if st.form_submit_button("See how bots fare by these rules", width="stretch"):
            st.session_state.pop("tried rules", None)
            with refusals():
                st.session_state["tried rules"] = house_rules(**changes)
    if tried := st.session_state.get("tried rules"):
        _show_balance(tried)
    st.markdown(_ABOUT)
    with st.form("invited"):
        pasted = st.text_input("Invited? Paste the link", autocomplete="off")
        if st.form_submit_button("Go to the lobby"):
            with refusals():
                go_to(in_lobby(visit.run(partial(Player.lobby, invitation=pasted)).invitation))


@st.fragment(run_every=ASK_EVERY)
def _show_balance(rules: HouseRules) -> None:
    known, cast = balance(rules, rules.seats), cast_of(deck_for(rules, rules.seats))
    rows = (f"- {row['label']}: **{row['share']}** &ensp;{row['range']}" for row in known["rows"])
    with st.container(key="balance", border=True, gap="xsmall"):
        reentry = "with" if rules.reentry else "without"
        st.markdown("\n".join([f"At a full table of {cast}, {reentry} re-entry:", *rows]))
        st.caption(f"{known['games']} {known['about']}")


def _ask_rules() -> dict[str, Any]:
    """The fields have no bounds, so that the rules themselves say why a number cannot be."""
    usual = house_rules(reentry=False)._asdict()

    def ask_number(rule: str) -> int | None:
        # Left empty, a field stands for its placeholder.
        value, hint = (None, "4 in 13") if rule == "nightwolves" else (usual[rule], usual[rule])
        return st.number_input(rule.capitalize(), value=value, step=1, placeholder=str(hint))

    with st.container(key="counts", horizontal=True):
        counts = {rule: ask_number(rule) for rule in _COUNTS}
    with st.expander("Phase lengths and other rules"):
        st.caption("In seconds: from 10 to 86400, which is a day")
        with st.container(key="lengths", horizontal=True):
            lengths = {rule: ask_number(rule) for rule in LENGTHS}
        with st.container(gap="xsmall"):
            switches = {rule: st.checkbox(text, usual[rule]) for rule, text in SWITCHES.items()}
    return counts | lengths | switches


async def _host(player: Player, name: str | None, rules: HouseRules, *, plays: bool) -> Place:
    await introduce(player, name)
    lobby = await player.host(rules)
    if plays:
        with suppress(NightwolfError):  # The lobby is open either way, and has its own Join.
            await lobby.join()
    return in_lobby(lobby.invitation)
