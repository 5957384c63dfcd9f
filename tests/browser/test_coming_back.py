"""A reload, a second tab and a killed dashboard, in every phase of a game."""

import pytest
from playwright.async_api import expect

from nightwolf_client import Kind, Phase, house_rules
from nightwolf_client.scenario.seating import hold_friendly, sign_up_table
from tests.browser.tapping import name
from tests.playing import Table, number

pytestmark = pytest.mark.anyio
LONG = dict.fromkeys(("discussion", "vote", "dusk", "council", "hunt"), 3_600)


@pytest.mark.timeout(600)
async def test_the_same_seat_is_there_after_each_without_a_prompt(
    page, url, sign_in, server, stack, dashboard_process, monkeypatch
):
    wallet, second = await sign_in(page, "Unn"), await page.context.new_page()
    players = [await stack.enter_async_context(wallet.player())]
    players += await sign_up_table(stack, server.url, 6)
    me, *_ = seats = await hold_friendly(
        players, house_rules(seats=7, nightwolves=1, **LONG), bonds=False
    )
    cast, timers, seen = Table(seats, server.skip_to), server.host._timers, []
    # The oracle is held back in the two phases that it would otherwise pass in a moment.
    held, is_due = {Phase.REVEAL, Phase.ENDED}, timers._is_due
    monkeypatch.setattr(timers, "_is_due", lambda it: it.record.phase not in held and is_due(it))

    async def is_seated(tab):
        moment = f"{me.view.day} {me.view.phase.name.lower()}"
        await expect(tab.locator(".game")).to_have_attribute("data-moment", moment)
        await expect(tab.locator(".seat.you")).to_contain_text(name(me))
        await expect(tab.locator(".game .refusal")).to_be_empty()

    await page.goto(url)
    while True:
        view = me.view
        seen.append(view.phase)
        await is_seated(page)
        await page.reload()
        await is_seated(page)
        await second.goto(page.url if view.is_over else url)
        await is_seated(second)
        await second.goto("about:blank")

        await dashboard_process.kill()
        await expect(page.locator(".game .refusal")).to_contain_text("Your place is kept")
        await dashboard_process.start()
        await is_seated(page)
        if view.may_ready:
            await page.locator(".ready").click()
            await me.until(lambda view: view.seat in view.ready)

        if view.phase is Phase.FINALIZED:
            break
        for kind in {Kind.NOMINATE, Kind.VOTE} & cast.s1.view.choices.keys():
            await cast.s1.move(kind, number(cast.w1))
        held.discard(view.phase)
        await server.skip_to(view.deadline)
        for seat in seats:
            await seat.until(lambda later, left=view.moment: later.moment != left)
    assert set(seen) == {phase for phase in Phase if phase > Phase.DEAL}
    assert wallet.prompts == []
    assert list(server.host.games.relays) == [1]
