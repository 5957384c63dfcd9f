"""A moderator's pages: the reports, what is hidden, and the orders for one post."""

from contextlib import suppress

import streamlit as st

from nightwolf_client import Player, Refused
from nightwolf_client.althing.boards import Boards
from nightwolf_dashboard.althing.boards.asked import page_in, post_in
from nightwolf_dashboard.althing.boards.prose import prose
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.hall.forms import go_to, refusals
from nightwolf_dashboard.places import Place, in_althing
from nightwolf_dashboard.visits import Visit


def show_reports(visit: Visit, place: Place) -> None:
    """A browser's wallet signs once for a quarter of an hour, and never without a press."""
    before, kept = page_in(place, "before"), f"warrant of {visit.run(_moderator)}"
    page, warrant = None, st.session_state.get(kept)
    if warrant or not visit.sign_in:
        with suppress(Refused):  # The warrant has run out.
            page = visit.run(lambda player: player.boards.reports(warrant, before=before))
    show_sheet("boards/reports", page=page, before=before, prose=prose)
    if page is None and st.button("Sign to read the reports", type="primary"):
        with refusals():
            st.session_state[kept] = visit.run(lambda player: player.boards.warrant())
            st.rerun()


def show_hidden(visit: Visit, place: Place) -> None:
    before = page_in(place, "before")
    page = visit.run(lambda player: player.boards.hidden(before=before))
    show_sheet("boards/hidden", page=page, before=before)


def show_post(visit: Visit, place: Place) -> None:
    number = post_in(place)
    visit.run(_moderator)
    found = visit.run(lambda player: player.boards.post(number))
    show_sheet("boards/post", found=found, prose=prose)
    hide = "Hide this post" if found.post.place else "Hide this post, and its thread"
    orders = {hide: Boards.hide, "Keep it, and close its reports": Boards.keep}
    orders = orders if found.post.writing else {"Show this post again": Boards.unhide}
    with st.container(horizontal=True):
        pressed = [order for label, order in orders.items() if st.button(label)]
    if pressed:
        with refusals():
            visit.run(lambda player: pressed[0](player.boards, found.post))
            is_listed = place.get("via") in ("reports", "hidden")
            go_to(in_althing(place["via"]) if is_listed else in_althing("thread", post=number))


async def _moderator(player: Player) -> str:
    if player.wallet.address not in await player.boards.moderators():
        raise Refused("NotAModerator")
    return player.wallet.address
