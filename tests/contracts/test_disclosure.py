"""A settled game's saga can always be read, so that a wronged player has the evidence."""

import ape

from nightwolf_client.chain import rules
from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.chain.saga import Epilogue, Marker
from nightwolf_client.chain.structs import ZERO, Comeback, Kind, Phase, SecretMove, Signature
from nightwolf_client.server import oracle as server_oracle
from tests.contracts import sending

MARK = 0xABCDEF
"""Wherever the calldata has this word, it is replaced with one that fits no field."""


def test_an_oracle_cannot_settle_from_inside_another_call(table, game, oracle):
    table.until(Phase.ENDED)
    sending._request("anvil_setCode", oracle.address, f"0xef0100{game.address[2:]}")  # EIP-7702
    with ape.reverts(game.NotADirectCall):
        table.close()


def test_junk_in_what_the_audit_skips_hides_nothing(table, game, oracle, monkeypatch):
    monkeypatch.setattr(server_oracle, "PAGE_BYTES", 1)  # A chapter to a page.
    table.take(table.innocents[0])
    table.reenter(table.innocents[0])
    table.purge(table.innocents[1])
    table.speak(table.seeress)
    table.until(Phase.HUNT).eliminate(table.innocents[0], *table.wolves[:2])
    for wolf in table.wolves[2:]:
        table.purge(wolf)
    junk = Signature(ZERO, ZERO)

    while table.record.phase is Phase.ENDED:
        roster, page = table.oracle.next_step().arguments
        [chapter] = page.chapters
        if not chapter.poll.nominators:
            chapter = chapter._replace(purge=chapter.purge._replace(innocents=7))
        if chapter.dawn.moves_hash == ZERO:
            chapter = chapter._replace(
                dusk=Comeback(MARK), moves=[SecretMove(Kind.HUNT, 0, 0, 0, junk)]
            )
        dirty = page._replace(chapters=[chapter])
        if page.progress.day + 1 < page.last_day:
            dirty = dirty._replace(epilogue=Epilogue([Marker(0, junk)], []))
        sent = NIGHTWOLF.encode("settle", table.id, roster, dirty)
        sent = sent.replace(MARK.to_bytes(32), b"\xff" * 32)

        call = {"from": oracle.address, "to": game.address, "data": f"0x{sent.hex()}"}
        assert sending._request("eth_call", call, "pending") == "0x"
        assert rules.as_audited(sent) == page
        table.close()
    assert b"\xff" * 32 in sent
