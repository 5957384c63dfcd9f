"""Seeded games, signed with real keys and told to the compiled `Auditor` in pages."""

import pytest
from eth_abi import abi
from eth_account.messages import encode_typed_data
from eth_utils import keccak

from nightwolf_client.chain import messages, rules, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.saga import (
    Epilogue,
    Marker,
    Outcome,
    Page,
    Progress,
    Prologue,
    Ticket,
    Verdict,
)
from nightwolf_client.chain.structs import (
    ZERO,
    Charter,
    Kind,
    Mode,
    Signature,
    to_bits,
    to_seats,
)
from nightwolf_client.chain.words import words
from nightwolf_client.record import Role, pack_roster
from tests.contracts.properties.comparison import FEATURES, Comparison

pytestmark = pytest.mark.rule("E1", "E4", "R1", "R3", "R4", "V3")

GAME, EXPIRY = 1, 1000
PARTS = dict.fromkeys(Deployment.model_fields.keys() - {"chain_id", "early_end"}, "0x" + "22" * 20)
NOWHERE = Deployment(chain_id=1, early_end=False, **PARTS)
DAYS_MOVES = ["bytes32", "uint256", "(uint8,uint256,uint256,uint256,(bytes32,bytes32))[]"]


class Saga:
    """A game that has been played, with the signatures that its players would have made."""

    def __init__(self, played):
        self._played, lot, seats = played, played.lot, range(played.house.seats)
        self._seat_keys, wallet_keys = ([lot.randbytes(32) for _ in seats] for _ in range(2))
        self._addresses = list(map(signing.address_of, self._seat_keys))
        self.players = list(map(signing.address_of, wallet_keys))
        lobby = lot.randbytes(32) if played.mode is Mode.FRIENDLY else ZERO
        self._terms = messages.Terms(stake=played.stake, lobby=lobby)
        self._tickets = list(map(self._ticket, seats, wallet_keys))

    def audit(self, days_a_page):
        chapters = [self._chapter(day, each) for day, each in enumerate(self._played.chapters, 1)]
        prologue, epilogue, progress = self._prologue(), self._epilogue(), Progress()
        for first in range(0, len(chapters), days_a_page):
            some = chapters[first : first + days_a_page]
            page = Page(prologue, progress, some, len(chapters), epilogue)
            progress, verdict = rules.audit(GAME, pack_roster(self._addresses), page)
        return verdict

    def _ticket(self, seat, wallet_key):
        played = self._played
        pad = played.hidden.pads[2 * seat : 2 * seat + 2]
        consents = seat in played.game.returned and played.mode is not Mode.FRIENDLY
        terms = self._terms.model_copy(update={"reentry_bond": consents})
        message = messages.ticket(NOWHERE, terms, self._addresses[seat], b"".join(pad), EXPIRY)
        signature = signing.sign(wallet_key, signing.typed_digest(message))
        return Ticket(pad, consents, EXPIRY, Signature.split(signature))

    def _prologue(self):
        played, (secret, block_hash, pads) = self._played, self._played.hidden
        any_ticket = messages.ticket(NOWHERE, self._terms, self.players[0], b"", 0)
        charter = Charter(
            domain=encode_typed_data(full_message=any_ticket).header,
            game=GAME,
            mode=played.mode,
            stake=played.stake,
            lobby=self._terms.lobby,
            players=keccak(b"".join(words(int(each, 16)) for each in self.players)),
            deck=played.deck,
            reentry=played.house.reentry,
            commitment=rules.commitment(secret, self._tickets),
            opened_at=EXPIRY,
            opened_in_block=1,
        )
        masked_roles = rules.mask_roles(pads, played.dealt)
        return Prologue(charter, block_hash, masked_roles, secret, self._tickets)

    def _chapter(self, day, chapter):
        if chapter.dawn.moves_hash == ZERO:
            return chapter
        moves = [
            move._replace(
                signature=self._sign(move.seat, move.kind, day, move.seat, 0, move.target)
            )
            for move in chapter.moves
        ]
        moves_hash = keccak(abi.encode(DAYS_MOVES, [self._played.hidden.secret, day, moves]))
        return chapter._replace(moves=moves, dawn=chapter.dawn._replace(moves_hash=moves_hash))

    def _epilogue(self):
        speakers, silent = self._played.crowd.speakers, set(self._played.game.roles)
        for chapter in self._played.chapters:
            silent -= to_seats(chapter.poll.nominators | chapter.poll.voters)
            silent -= {move.seat for move in chapter.moves}
        return Epilogue(
            [Marker(seat, self._sign(seat, Kind.SPOKE, 0, seat)) for seat in speakers],
            [self._sign(seat, Kind.JOIN) for seat in sorted(silent - set(speakers))],
        )

    def _sign(self, signer, kind, *fields):
        digest = signing.move_digest(NOWHERE, signing.move_hash(kind, GAME, *fields))
        return Signature.split(signing.sign(self._seat_keys[signer], digest))


def audit(played):
    game, saga = played.game, Saga(played)
    verdict = saga.audit(days_a_page=played.lot.choice((5, 20, 400)))
    turned = {seat for seat in game.returned if game.roles[seat] is Role.NIGHTWOLF}
    assert verdict._replace(transcript=ZERO) == Verdict(
        outcome=game.outcome,
        mode=played.mode,
        stake=played.stake,
        roles=played.dealt,
        returned=to_bits(game.returned),
        turned=to_bits(turned),
        players=saga.players,
        winners=to_bits(game.winners),
        eligible=to_bits(game.active),
        opened_at=EXPIRY,
        transcript=ZERO,
    )


def test_the_first_game_with_each_feature_gets_the_models_verdict():
    missing = set(FEATURES)
    for seed in range(500):
        if missing and (played := Comparison(seed).play()).seen & missing:
            audit(played)
            missing -= played.seen
    assert not missing


@pytest.mark.long
def test_two_hundred_more_games_get_the_models_verdict():
    games = [Comparison(seed).play() for seed in range(500, 700)]
    for played in games:
        audit(played)
    assert {played.game.outcome for played in games} == set(Outcome) - {Outcome.UNDECIDED}
    assert max(played.house.seats for played in games) > 56
