"""Chat, notes and marks."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.tapping import PHONE, open_tab, overhear, press, reaches, say, shield, shows
from tests.playing import seat_friendly

pytestmark = pytest.mark.anyio

NAMES = ["Þórdís", "Ann", "Ann Marie", "Yılmaz", "José", "_Kim_", "O'Neil"]
AWKWARD = [
    "**bold** [link](http://other.example) ![x](http://other.example/a.png)",
    '<img src="http://other.example/b.png" onerror="alert(1)"></p><style>*{display:none}</style>',
    "\N{RIGHT-TO-LEFT OVERRIDE}dlrow olleh \N{RIGHT-TO-LEFT MARK}שלום",
    "🐺" * 500,
    "W" * 500,
    "Z" + "\N{COMBINING ASTERISK ABOVE}" * 400,
]
WIDER_THAN_ITS_BOX = """(all) => all
  .filter((each) => each.scrollWidth > each.clientWidth)
  .map((each) => each.outerHTML.slice(0, 40) + each.textContent.slice(0, 40))"""


@pytest.fixture
async def folk(server, stack, new_guests, visit, page):
    """The seats by name. The page is Þórdís's."""
    cast = await seat_friendly(server, stack, await new_guests(NAMES))
    folk = {seat.view.avatars[seat.view.seat]: seat for seat in cast.seats.values()}
    page.frames_sent = overhear(page)
    await visit(cast.player_of[folk["Þórdís"]])
    await reaches(page, "1 discussion")
    return folk


async def test_a_player_is_named_names_another_filters_and_mutes(page, folk):
    talk, words = page.locator(".line.longhouse:visible bdi"), page.locator("#words")
    await folk["Ann"].say("What says THORDIS?")
    await folk["José"].say("Thordisson is no name here")
    await expect(page.locator(".names-me bdi")).to_have_text(["What says THORDIS?"])
    await expect(talk).to_have_count(2)
    last = json.loads(page.frames_sent[-1])
    assert (last["scene"], len(last["lines"]), last.keys()) == ({}, 1, {"scene", "lines"})

    await words.press_sequentially("Ask @an")
    await expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    await words.press_sequentially("n m")
    await page.keyboard.press("Enter")
    await words.press_sequentially("or @yil")
    await page.get_by_role("listbox").get_by_role("option").click()
    await page.keyboard.press("Enter")
    mine = "Ask @Ann Marie or @Yılmaz"
    await expect(talk.last).to_have_text(mine)

    sieve = page.get_by_label("Whose words to show")
    await sieve.select_option(label="Lines that name me")
    await expect(talk).to_have_text(["What says THORDIS?"])
    await sieve.select_option(label="Everyone")
    await page.locator(".line b", has_text="José").click()
    await expect(talk).to_have_text(["Thordisson is no name here"])
    await press(page, "Mute")
    await folk["José"].say("Hear me")
    await page.reload()
    await expect(talk).to_have_text(["What says THORDIS?", mine])
    await shows(page.locator(".sieve"), "1 muted")
    await sieve.select_option(label="José (muted)")
    await press(page, "Unmute")
    await expect(talk).to_have_count(4)


async def test_awkward_words_stay_text_and_notes_outlast_the_dashboard(
    page, folk, dashboard_process
):
    await page.set_viewport_size(PHONE)
    await open_tab(page, "Talk")
    for seat, text in zip(folk.values(), AWKWARD, strict=False):
        await seat.say(text)
    await expect(page.locator(".line.longhouse bdi")).to_have_text(AWKWARD)
    assert (await page.get_by_role("log").bounding_box())["height"] > PHONE["height"] / 2

    notes, note = await open_tab(page, "Notes"), page.get_by_label("Note on _Kim_")
    await note.fill("\n".join(AWKWARD))
    await press(page, "Mark _Kim_ as suspect")
    assert await notes.evaluate_all(WIDER_THAN_ITS_BOX) == []
    await say(page, "Back to the talk")
    await expect(page.get_by_text("Back to the talk")).to_be_in_viewport()
    # One letter with 400 accents cannot be broken, so its line is clipped.
    boxes = page.locator(".game, .log").or_(page.locator(".line", has_not_text=AWKWARD[-1]))
    assert await boxes.evaluate_all(WIDER_THAN_ITS_BOX) == []
    await expect(page.locator(".game :is(img, style), .log a")).to_have_count(0)
    for control in ("#words", ".ready"):
        await expect(page.locator(control)).to_be_in_viewport(ratio=1)

    await page.set_viewport_size({"width": 360, "height": 600})
    await page.get_by_role("tab", name="Table").click()
    await folk["Ann"].say("Behind the seats")
    await expect(page.locator("#tab-talk")).to_have_accessible_name("Talk unread")

    await dashboard_process.kill()
    await shows(page.locator(".actions .refusal"), "Your place is kept")
    await dashboard_process.start()
    await expect(page.locator(".actions .refusal")).to_be_empty()
    await page.reload()
    await expect(shield(page, folk["_Kim_"])).to_have_accessible_name("_Kim_, marked suspect")
    await expect(note).to_have_value("\n".join(AWKWARD))
