"""Reports of posts, and what moderators do about them."""

import pytest
from eth_abi import abi
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak

from nightwolf_client.althing.post_reports import REPORTING_RATES, Act
from nightwolf_client.chain.deployment import LOCAL_CHAIN_ID
from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.node import fetch
from nightwolf_client.chain.sender import Sender
from tests.posting import join, officer, refused

pytestmark = pytest.mark.anyio


async def send(player, ruling):
    await player.boards._desk.post(Model, "boards/rulings", ruling)


async def test_hidden_words_leave_every_route_and_can_come_back(server, stack):
    aud, egil = await join(server, stack, "Aud", "Egil")
    moderator = await officer(server, stack)
    opening = await aud.boards.start("Grievances", "Vile title", "Vile text")
    foul, fair = [await egil.boards.reply(opening.id, f"{w} answer") for w in ("Vile", "Fair")]
    await egil.boards.report(opening, " It is\nrude ")
    await aud.boards.report(fair, "Too fair")
    told = (await moderator.boards.reports()).reports
    assert [(each.name, each.reason, each.post) for each in told] == [
        ("Aud", "Too fair", fair),
        ("Egil", "It is rude", opening),
    ]

    for post in (opening, foul):
        await moderator.boards.hide(post)
    for path in (
        *("", "/threads?board=Grievances", "/hidden", "/search?q=vile", "/search?q=answer"),
        *(f"/posts/{post.id}{tail}" for post in (opening, foul, fair) for tail in ("", "/thread")),
    ):
        answer = await fetch(server.chain.node.http, f"{server.url}/althing/boards{path}")
        assert "Vile" not in str(answer), path
    (still_open,) = (await moderator.boards.reports()).reports
    assert (still_open.post, still_open.thread.title) == (fair, None)
    assert (await aud.boards.threads("Grievances")).threads == []
    assert (await aud.boards.search("vile")).found == []
    assert [each.post.id for each in (await aud.boards.hidden()).found] == [foul.id, opening.id]
    assert (await aud.boards.thread(opening.id)).posts[2] == fair
    with refused("ThreadHidden"):
        await egil.boards.reply(opening.id, "More")
    with refused("ThreadHidden"):
        await egil.boards._write(fair.writing.model_copy(update={"nonce": bytes(32)}))
    with refused("PostHidden"):
        await aud.boards.edit(opening, "Out again")
    with refused("PostHidden"):
        await aud.boards.report(foul, "Too late")

    await moderator.boards.unhide(opening)
    await moderator.boards.keep(fair)
    assert (await moderator.boards.reports()).reports == []
    assert [each.opening for each in (await aud.boards.threads("Grievances")).threads] == [opening]
    assert [each.post for each in (await aud.boards.search("vile")).found] == [opening]


async def test_an_order_is_a_moderators_own_and_is_carried_out_once(server, stack):
    (aud,) = await join(server, stack, "Aud")
    moderator = await officer(server, stack, "oracle")
    post, other = [await aud.boards.start("Strategy", title, "Text") for title in "AB"]
    for order in (aud.boards.hide, aud.boards.unhide, aud.boards.keep):
        with refused("NotAModerator"):
            await order(post)
    with refused("NotAModerator"):
        await aud.boards.reports()

    hide = await moderator.boards._ruling(Act.HIDE, post=post.key)
    moved = hide.model_copy(update={"ruling": hide.ruling.model_copy(update={"post": other.key})})
    with refused("NotSignedByWallet"):
        await send(aud, moved)
    with refused("BadRequest"):
        await aud.boards.reports(hide)
    await send(aud, hide)
    assert (await aud.boards.post(post.id)).post.writing is None
    await moderator.boards.unhide(post)
    await send(aud, hide)
    assert (await aud.boards.post(post.id)).post == post

    warrant = await moderator.boards.warrant()
    await server.skip_to(warrant.ruling.expiry + 1)
    with refused("SignatureExpired"):
        await moderator.boards.reports(warrant)


async def test_an_appointment_lasts_until_dismissal_or_the_end_of_the_office(server, stack):
    aud, egil = await join(server, stack, "Aud", "Egil")
    developers, post = await officer(server, stack), await egil.boards.start("Strategy", "A", "B")
    await developers.boards.appoint(aud.wallet.address.lower())
    await aud.boards.hide(post)
    with refused("NotAnOfficer"):
        await aud.boards.appoint(egil.wallet.address)
    await developers.boards.dismiss(aud.wallet.address)
    with refused("NotAModerator"):
        await aud.boards.unhide(post)
    with refused("NotAppointed"):
        await developers.boards.dismiss(aud.wallet.address)

    await developers.boards.appoint(aud.wallet.address)
    node = server.chain.node
    office = to_checksum_address(await node.call(server.deployment.on_treasury("DEVELOPERS")))
    successor = abi.encode(["address"], [egil.wallet.address])
    for player, data in (
        (developers, keccak(b"transferOwnership(address)")[:4] + successor),
        (egil, keccak(b"acceptOwnership()")[:4]),
    ):
        await node.request("anvil_setBalance", player.wallet.address, hex(10**18))
        await Sender(node, player.wallet.key, LOCAL_CHAIN_ID).transact(office, data)
    for former in (aud, developers):
        with refused("NotAModerator"):
            await former.boards.unhide(post)
    await egil.boards.unhide(post)


async def test_reports_are_limited(server, stack, monkeypatch):
    aud, egil = await join(server, stack, "Aud", "Egil")
    moderator, now = await officer(server, stack), await aud.now()

    async def stopped_clock():
        return now

    monkeypatch.setattr(server.host.node, "now", stopped_clock)
    most = REPORTING_RATES[60]
    first, *others, last = [await egil.boards.start("Strategy", "A", "B") for _ in range(most + 1)]
    for post in (first, first, *others):
        await aud.boards.report(post, "Spam")
    for name, post, reason in (
        ("AlreadyReported", first, "And rude"),
        ("EnoughForAMinute", last, "Spam"),
        ("EmptyReason", last, " "),
        ("ReasonTooLong", last, "a" * 301),
    ):
        with refused(name):
            await aud.boards.report(post, reason)
    assert len((await moderator.boards.reports()).reports) == most
