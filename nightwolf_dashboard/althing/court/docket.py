"""The Court's own page: its cases, and the jurors' roll (G2)."""

import asyncio
from functools import partial
from typing import NamedTuple

import streamlit as st

from nightwolf_client import NightwolfError, Player, Profile
from nightwolf_client.althing.cases import STAKE, Docket, Juror
from nightwolf_dashboard.althing.court.forms import STYLE, number_in, with_tokens
from nightwolf_dashboard.althing.court.words import standing
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.hall.forms import ask_name, refusals
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit, introduce
from nightwolf_dashboard.words import tokens

_LISTS = {"all": "All cases", "open": "Open", "mine": "Yours"}


class _Sight(NamedTuple):
    docket: Docket
    juror: Juror
    profile: Profile | None
    held: int
    wallet: str
    has_faucet: bool


def show_docket(visit: Visit, place: Place) -> None:
    shown = place.get("show", "").strip().lower() or "all"
    if shown not in _LISTS:
        raise NightwolfError("The Court's lists are “all”, “open” and “mine”. Check the link.")
    game, before = (number_in(place, n) if n in place else None for n in ("game", "before"))
    sight = visit.run(partial(_look, shown=shown, game=game, before=before))
    lists = {"lists": _LISTS, "shown": shown, "game": game, "is_first": before is None}
    show_sheet("court/docket", docket=sight.docket, wallet=sight.wallet, standing=standing, **lists)
    lacking = max(0, STAKE - sight.juror.stake - sight.held)
    show_sheet("court/roll", juror=sight.juror, lacking=lacking, has_faucet=sight.has_faucet)
    _offer_service(visit, sight.juror, sight.profile)


async def _look(player: Player, shown: str, game: int | None, before: int | None) -> _Sight:
    wallet, court = player.wallet.address, player.court

    async def docket() -> Docket:
        if game is not None:
            return Docket(cases=await court.cases_of(game), before=None)
        party = wallet if shown == "mine" else None
        return await court.cases(wallet=party, only_open=shown == "open", before=before)

    found = await asyncio.gather(docket(), court.juror(), player.profile(), player.balance(wallet))
    return _Sight(*found, wallet, player.deployment.is_local)


def _offer_service(visit: Visit, juror: Juror, profile: Profile | None) -> None:
    owed = STAKE - juror.stake
    st.html(STYLE)
    with st.container(key="court-service"), st.form("service", border=False, enter_to_submit=False):
        name = ask_name(visit, profile)

        async def change(player: Player) -> None:
            if juror.is_serving:
                return await player.court.resign()
            await introduce(player, name)
            return await with_tokens(player, owed, player.court.enlist)

        # Each label is another button, so that a second click cannot undo the first.
        enlist = f"Stake {tokens(owed)}, and serve" if owed else "Serve again"
        if st.form_submit_button("Resign as a juror" if juror.is_serving else enlist):
            with refusals():
                visit.run(change)
                st.rerun()
