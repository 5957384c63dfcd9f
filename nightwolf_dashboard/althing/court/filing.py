"""The page on which a player brings a grievance (G1)."""

import asyncio
from functools import partial
from typing import NamedTuple

import streamlit as st

from nightwolf_client import Message, Mode, Player, Record, Refused
from nightwolf_client.althing.cases import BOND, Case
from nightwolf_dashboard.althing.court.forms import (
    ask_plea,
    number_in,
    read_longhouse,
    show_unsent,
    with_tokens,
)
from nightwolf_dashboard.althing.court.notice import at_case
from nightwolf_dashboard.althing.court.words import at_stake
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.hall.forms import go_to, refusals
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit


class _Sight(NamedTuple):
    record: Record
    others: dict[int, str]
    """Those who can still be accused, with the most at stake first."""
    heard: list[Message]
    seconds_left: int
    lacking: int
    has_faucet: bool


def show_filing(visit: Visit, place: Place) -> None:
    game = number_in(place, "game")
    key = f"complaint {game}"
    try:
        sight = visit.run(partial(_look, game=game))
    except Refused as refused:
        show_sheet("court/barred", game=game, reason=str(refused))
        return show_unsent(key)
    if isinstance(sight, Case):
        go_to(at_case(sight))

    show_sheet("court/filing", **sight._asdict())
    with st.form(f"filing {game}", enter_to_submit=False):
        accused = st.multiselect(
            "Whom do you accuse?",
            list(sight.others),
            format_func=sight.others.__getitem__,
            key=f"{key} accused",
            placeholder="Choose one or more",
        )
        statement, exhibits = ask_plea(sight.record, sight.heard, key)

        async def file(player: Player) -> Case:
            filing = partial(player.court.file, game, accused, statement, exhibits)
            return await with_tokens(player, BOND, filing)

        if st.form_submit_button("Post the bond, and file", type="primary"):
            with refusals():
                go_to(at_case(visit.run(file)))
    return show_sheet("court/heard", record=sight.record, heard=sight.heard)


async def _look(player: Player, game: int) -> _Sight | Case:
    """The player's case, if they have brought it already."""
    wallet = player.wallet.address
    record, cases = await asyncio.gather(player.record(game), player.court.cases_of(game))
    for case in cases:
        if case.plaintiff.wallet == wallet:
            return case
    own = await player.court.check_standing(record)
    tried = {each.seat for case in cases for each in case.accused}
    heard, now, held, names = await asyncio.gather(
        read_longhouse(player, game), player.now(), player.balance(wallet), _names(player, record)
    )
    awards = record.result.awards if record.result else {}
    seats = sorted(names.keys() - tried - {own}, key=lambda seat: (seat not in awards, names[seat]))
    others = {seat: f"{names[seat]}: {at_stake(record, seat)}" for seat in seats}
    lacking = max(0, BOND - held)
    return _Sight(record, others, heard, record.deadline - now, lacking, player.deployment.is_local)


async def _names(player: Player, record: Record) -> dict[int, str]:
    names = dict(enumerate(record.avatars))
    if record.result and record.mode is not Mode.FRIENDLY:
        profiles = enumerate(await asyncio.gather(*map(player.profile, record.result.players)))
        names |= {seat: f"{names[seat]} ({each.name})" for seat, each in profiles if each}
    return names
