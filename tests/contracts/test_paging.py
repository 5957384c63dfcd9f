"""A saga that is too long for one transaction is audited a page at a time."""

import ape
import pytest

from nightwolf_client import Outcome
from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Progress
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.server import oracle
from tests.contracts.bank import MINUTE, TOKEN


@pytest.fixture
def ended(table, monkeypatch):
    """A game of three days that the innocents have won, for an oracle with a day to a page."""
    monkeypatch.setattr(oracle, "PAGE_BYTES", 1)
    table.scan(table.seeress, table.wolves[0])
    return table.defeat_the_pack()


def next_page(table):
    return table.oracle.next_step().arguments[1]


def test_pages_come_to_the_same_verdict_as_the_whole(ended, monkeypatch, bank):
    with monkeypatch.context() as patch:
        patch.setattr(oracle, "PAGE_BYTES", 100_000)
        _, whole = rules.audit(ended.id, ended.roster, next_page(ended))
    assert ended.finish().outcome is Outcome.INNOCENTS
    assert [(game, day) for game, (day, *_) in ended.emitted("PageAudited")] == [(1, 1), (1, 2)]
    assert ended.record.verdict == whole
    assert bank.awards(ended.wallets) == {ended.seeress: 11_375 * TOKEN // 1000}


def test_each_page_earns_the_oracle_ten_more_minutes(ended, game):
    ended.wait_until(late := ended.record.deadline + 10 * MINUTE - 1)
    ended.close()
    with ape.reverts(game.TooEarly, deadline=late + 10 * MINUTE):
        ended.submit("voidSilent")


def test_so_a_page_cannot_be_empty(ended, game):
    with ape.reverts(game.WrongPage):
        ended.close(lambda page: page._replace(chapters=[]))


@pytest.mark.parametrize("which", [0, 1])
def test_nor_can_a_page_be_sent_again(ended, game, which):
    pages = []
    for _ in range(2):
        pages.append(next_page(ended))
        ended.close()
    with ape.reverts(game.WrongPage):
        ended.send("settle", ended.roster, pages[which])


def test_a_page_cannot_be_skipped(ended, game):
    ended.record.progress, _ = rules.audit(ended.id, ended.roster, next_page(ended))
    with ape.reverts(game.WrongPage):
        ended.close()


def test_progress_cannot_be_mended_between_pages(ended, game):
    ended.close()
    true = ended.record.progress
    for seat in ended.innocents:
        ended.record.progress = true._replace(active=true.active | 1 << seat)
        with ape.reverts(game.WrongPage):
            ended.close()


def test_the_first_page_takes_nothing_from_the_progress_that_it_is_given(ended):
    ended.record.progress = Progress(active=2**13 - 1, transcript=b"\1" * 32)
    assert ended.settle().awards.keys() == {ended.seeress}


def test_every_page_has_the_same_prologue(ended, game):
    ended.close()
    page = next_page(ended)
    for number in range(8):
        other = page.prologue._replace(block_hash=number.to_bytes(32))
        with ape.reverts(game.WrongPage):
            ended.send("settle", ended.roster, page._replace(prologue=other))


@pytest.mark.parametrize("last_day", [2, 4])
def test_a_saga_is_as_long_as_its_game(ended, game, last_day):
    with ape.reverts(game.WrongPage):
        ended.close(lambda page: page._replace(last_day=last_day))


def test_a_page_cannot_run_past_the_end(ended, game):
    ended.close()
    ended.close()
    [last] = (page := next_page(ended)).chapters
    assert last.dawn.moves_hash == ZERO
    blank = last._replace(purge=last.purge._replace(seat=255))
    with ape.reverts(game.WrongPage):
        ended.send("settle", ended.roster, page._replace(chapters=[last, blank]))
