"""The hall: one button for a Standard game, and behind it the other modes and the purse."""

import asyncio
import time
from typing import NamedTuple

import streamlit as st

from nightwolf_client import NightwolfError, Player, Profile, Unreachable
from nightwolf_dashboard.althing.calls import Calls, read_calls, show_calls
from nightwolf_dashboard.banner import show_banner
from nightwolf_dashboard.hall.forms import go_to, show_refusal
from nightwolf_dashboard.hall.friendly import show_friendly
from nightwolf_dashboard.hall.history import (
    Row,
    read_history,
    read_withheld,
    show_gatherings,
    show_rows,
)
from nightwolf_dashboard.hall.purse import Holdings, read_holdings, show_purse, wait_for_errand
from nightwolf_dashboard.hall.tickets import show_staked, show_standard
from nightwolf_dashboard.places import in_althing, recent_games
from nightwolf_dashboard.sockets import reason_for
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.words import tokens

_RULES = """
1. **Thirteen sit by the fire.** Four are nightwolves, who know one another. The rest are
   innocents, and one of them is the seeress.
2. **By day, find a wolf.** Talk, nominate, and cast a sealed ballot. The nominee with the most
   votes is purged. A tie purges nobody, unless two of three nominees tie above a third who has a
   vote: then the third falls.
3. **By night, the pack hunts.** It takes one player, and the seeress learns the faction of one.
4. **Outlive the other side.** The game ends when a faction is gone, or in a truce with one of
   each left. Survivors who took part share **11.375 tokens**.
5. **Nobody is paid on trust.** Ballots are counted on chain, and a contract checks every secret
   move first.
"""


class _Sight(NamedTuple):
    profile: Profile | None
    holdings: Holdings
    history: dict[str, list[Row]]
    lobbies: set[int]
    calls: Calls


def show_hall(visit: Visit, *, is_at_home: bool) -> None:
    party = visit.visitors.party
    wait_for_errand()
    profile, holdings, history, lobbies, calls = visit.run(_look_around)
    with st.container(key="hall"):
        _show_banner()
        play, rules = st.columns([6, 5], gap="large")
        with play:
            # Always there, or the tabs would be new ones after a sign-up.
            with st.container(key="greeting"):
                if profile:
                    st.text(_greeting(profile, holdings))
                show_calls(calls)
                if party:
                    show_gatherings(party, lobbies, is_at_home=is_at_home)
            standard, staked, friendly, purse = st.tabs(
                ["Standard", "Staked", "Friendly", "Purse"],
                default="Friendly" if party and is_at_home else None,
            )
            with standard:
                show_standard(visit, profile)
            with staked:
                show_staked(visit, profile, holdings.account)
            with friendly:
                show_friendly(visit, profile)
            with purse:
                show_purse(visit, holdings)
            with st.container(horizontal=True, vertical_alignment="center"):
                if st.button("To the Althing"):
                    go_to(in_althing("people"))
                st.caption("Leaderboard, boards, Court and tournaments")
            for title, rows in history.items():
                show_rows(title, rows)
        with rules, st.container(key="rules"):
            st.header("The rules in a minute", anchor=False)
            st.markdown(_RULES)


def show_dead_end(error: NightwolfError) -> None:
    with st.container(key="dead-end"):
        _show_banner()
        show_refusal(reason_for(error))
        if isinstance(error, Unreachable):
            _keep_trying(time.monotonic())
        else:
            st.button("Back to the hall", on_click=st.query_params.clear)


@st.fragment(run_every=2)
def _keep_trying(since: float) -> None:
    if time.monotonic() > since + 1:
        st.rerun()


def _show_banner() -> None:
    show_banner(
        "Nightwolf", "A longhouse in Iceland, in the long winter. Not all by the fire are folk."
    )


def _greeting(profile: Profile, holdings: Holdings) -> str:
    coming = f", with {tokens(holdings.pending)} on the way" if holdings.pending else ""
    return f"Welcome back, {profile.name}. You hold {tokens(holdings.wallet)}{coming}."


async def _look_around(player: Player) -> _Sight:
    records, withheld, profile, calls = await asyncio.gather(
        recent_games(player), read_withheld(player), player.profile(), read_calls(player)
    )
    holdings = await read_holdings(player, (each for each in records if each.game not in withheld))
    history = await read_history(player, records, withheld)
    return _Sight(profile, holdings, history, set(player.invitations), calls)
