"""Profiles, saved keys, and what a client notices of its oracle."""

import re
from pathlib import Path

import pytest
from eth_keys.constants import SECPK1_N

from nightwolf_client import (
    KeyWallet,
    Kind,
    Phase,
    Player,
    Profile,
    Refused,
    Unreachable,
    format_tokens,
)
from nightwolf_client.chain import rules, signing
from nightwolf_client.processes import listen
from tests.playing import number, refused

pytestmark = pytest.mark.anyio


@pytest.fixture
async def player(server, stack):
    return await stack.enter_async_context(Player(server.url, KeyWallet()))


@pytest.mark.rule("S3")
async def test_a_wallet_with_no_eth_signs_up_under_the_name_as_it_was_meant(player, server):
    assert await player.profile() is None
    profile = await player.sign_up("  Þo\u0301rdi\u0301s \u00a0O’Neil\r\n")
    address = player.wallet.address
    assert profile == await player.profile() == Profile("Þórdís O'Neil", address, address)
    assert await server.chain.node.request("eth_getBalance", address, "latest") == "0x0"


async def test_a_refused_sign_up_says_why_and_can_be_tried_again(player, server, stack):
    await (await stack.enter_async_context(Player(server.url, KeyWallet()))).sign_up("Guðrún")
    for name, typed in [
        ("NameTaken", " GUÐRU\u0301N "),
        ("BadNameLength", " "),
        ("BadNameLength", "a" * 100_000),
        ("BadNameCharacter", "![x](y)"),
    ]:
        with refused(name):
            await player.sign_up(typed)
    assert (await player.sign_up("Aud")).name == "Aud"


async def test_an_award_address_may_be_in_one_case_but_not_misspelt(player):
    award = KeyWallet(b"\1" * 32).address
    letter = re.search("[a-f]", award[2:])[0]
    misspelt = "0x" + award[2:].replace(letter, letter.upper(), 1)
    for name, typed in [("BadAddress", ""), ("BadAddress", award[:-1]), ("BadChecksum", misspelt)]:
        with refused(name):
            await player.sign_up("Aud", award_address=typed)
    assert (await player.sign_up("Aud", award_address=f" {award.lower()}\n")).award_address == award


async def test_a_server_that_is_not_there_is_named():
    with listen() as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with pytest.raises(Unreachable, match=url):
        async with Player(url, KeyWallet()):
            pass


async def test_only_a_players_own_games_can_be_rejoined(player):
    with refused("NoSuchSeat"):
        await player.rejoin(1)


async def test_two_connections_share_one_seat(cast):
    await cast.advance(1, Phase.HUNT)
    second = await cast.player_of[cast.w1].rejoin(1)
    await cast.w1.hunt(number(cast.i1))
    await second.until(lambda view: view.moves)
    await second.hunt(number(cast.i2))
    await cast.skip_phase()
    assert cast.view.days[0].taken == {number(cast.i2)}


async def test_a_seeress_notices_when_the_chain_contradicts_her_scan(cast, monkeypatch):
    monkeypatch.setattr(rules, "scan", lambda *_: False)
    await cast.advance(1, Phase.HUNT)
    assert await cast.s1.scan(number(cast.w1)) is False
    await cast.skip_phase()
    assert cast.s1.view.warnings == (
        "The oracle put another answer to your scan of night 1 on chain.",
    )


async def test_a_seeress_notices_after_the_audit_a_lie_whose_scan_was_left_out(
    cast, server, monkeypatch
):
    monkeypatch.setattr(rules, "scan", lambda *_: False)
    await cast.advance(1, Phase.HUNT)
    await cast.s1.scan(number(cast.w1))
    server.host.games.relays[1].oracle.moves(Kind.SCAN, 1).clear()
    while not cast.view.result:
        await cast.skip_phase()
    assert cast.s1.view.warnings == ("The oracle lied about your scan of night 1.",)


async def test_a_feint_is_no_cause_for_a_warning(cast):
    await cast.advance(1, Phase.COUNCIL)
    await cast.s1.scan(number(cast.w1))
    for seat in (cast.s1, cast.i1):
        await seat.feint()
    with refused("AlreadyMoved"):
        await cast.i1.feint()
    while not cast.view.result:
        await cast.skip_phase()
    assert (await cast.player_of[cast.s1].rejoin(1)).view.warnings == ()


async def test_a_nightwolf_notices_a_misnamed_pack_after_the_audit(cast):
    cast.w1._memory._pack |= {number(cast.i1)}
    while not cast.view.result:
        await cast.skip_phase()
    assert (cast.w1.view.warnings, cast.w2.view.warnings) == (
        ("The oracle misnamed your pack.",),
        (),
    )


def test_a_signature_that_the_contracts_would_refuse_is_refused():
    """libsecp256k1 recovers a key from a high `s`. OpenZeppelin does not."""
    r = signing.sign(b"\1" * 32, bytes(32))[:32]
    assert signing.signer(bytes(32), r + (SECPK1_N // 2).to_bytes(32))
    with refused("BadSignature"):
        signing.signer(bytes(32), r + (SECPK1_N // 2 + 1).to_bytes(32))


def test_a_saved_wallet_is_private_and_comes_back(tmp_path):
    path = Path(tmp_path, "new", "wallet.key")
    assert KeyWallet.from_file(path).address == KeyWallet.from_file(path).address
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("wei", "shown"),
    [
        (0, "0"),
        (10**19, "10"),
        (11_375 * 10**15, "11.375"),
        (10**18 - 1, "0.99999"),
        (10**21, "1000"),
    ],
)
def test_tokens_are_shown_rounded_down(wei, shown):
    assert format_tokens(wei) == shown


@pytest.mark.rule("S3")
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Gudrun", "There is already a “Guðrún”."),
        ("Gu\u200bnnar", "Character 3 is invisible: U+200B, zero width space."),
        ("\u0410ud", "Character 1 is U+0410, cyrillic capital letter a."),
    ],
)
async def test_a_name_is_refused_with_its_cause_before_the_wallet_is_asked(
    player, server, stack, typed, reason
):
    await player.sign_up("Guðrún")
    wallet = KeyWallet()
    wallet.sign_typed_data = None
    with pytest.raises(Refused, match=re.escape(reason)):
        await (await stack.enter_async_context(Player(server.url, wallet))).sign_up(typed)


async def test_an_award_address_can_be_changed_but_not_to_one_of_ours(player):
    await player.sign_up("Aud")
    await player.set_award_address((award := KeyWallet().address).upper())
    assert (await player.profile()).award_address == award
    with refused("AwardAddressIsOurs"):
        await player.set_award_address(player.deployment.token)
    await player.set_award_address()
    assert (await player.profile()).award_address == player.wallet.address
