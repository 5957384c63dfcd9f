"""The checks. They run this program's own copy of the rules, whatever code is on the chain."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Outcome, Progress
from nightwolf_client.chain.structs import NOBODY, Dawn, Purge, Standing, to_bits, to_seats
from nightwolf_client.errors import Refused
from nightwolf_client.tokens import format_tokens
from nightwolf_client.verify.dossier import Dossier

_TIME_TO_SETTLE = 20 * 3_600
NOT_CHECKED = (
    "That the node tells the truth about the chain.",
    "Chat, and what the oracle told anyone in private.",
    "Whether a move was left out. Only its maker has the receipt.",
)


class Check(NamedTuple):
    claim: str
    holds: bool


def run_checks(dossier: Dossier) -> list[Check]:
    secret_half = _secret_half(dossier) if dossier.pages else ()
    return [*_ballots(dossier), *secret_half, *_payments(dossier)]


def _ballots(dossier: Dossier) -> Iterator[Check]:
    days = [day for day in dossier.record.days if day.ballots is not None]
    agree = []
    for day in days:
        ballots = day.ballots or {}
        named = [NOBODY if choice is None else choice for choice in ballots.values()]
        counted = rules.purge(Standing(to_bits(ballots)), to_bits(day.nominees), named)
        agree.append(counted.seat == (day.purge or Purge()).seat)
    if days:
        yield Check(f"Counted again, the ballots give each purge (votes: {len(days)}).", all(agree))


def _secret_half(dossier: Dossier) -> Iterator[Check]:
    record, prologue = dossier.record, dossier.pages[0].prologue
    yield Check(
        "The deal used the hash of the block that holds the role commitment.",
        prologue.block_hash == record.block_hash,
    )
    announced = [
        (day.poll, day.purge or Purge(), day.dusk, day.dawn or Dawn()) for day in record.days
    ]
    yield Check(
        "The oracle's account has the announcements that the logs have.",
        (prologue.charter, prologue.masked_roles) == (record.charter, record.masked_roles)
        and [chapter[:4] for chapter in dossier.chapters.values()] == announced,
    )
    moves = sum(len(chapter.moves) for chapter in dossier.chapters.values())
    claim = (
        f"The secret and {len(prologue.tickets)} signed tickets open the role commitment, and with "
        f"{moves} signed secret moves they give every role, scan, death, count and re-entry, "
        "and the ending."
    )
    try:
        progress = Progress()
        for page in dossier.pages:
            progress, verdict = rules.audit(
                record.game, record.packed_roster, page._replace(progress=progress)
            )
    except Refused as lie:
        yield Check(f"{claim} ({lie.name})", holds=False)
        return
    yield Check(claim, holds=True)
    if record.verdict == verdict._replace(outcome=Outcome.VOID, winners=0) != verdict:
        claim = (
            "The chain voided this decided game, as it does one that is settled after 20 hours "
            "or had a player with no attestation."
        )
        is_late = dossier.settled_at > record.charter.opened_at + _TIME_TO_SETTLE
        yield Check(claim, is_late or not dossier.were_attested)
    else:
        same = "That replay has the same outcome, players and winners as the chain."
        yield Check(same, verdict == record.verdict)


def _payments(dossier: Dossier) -> Iterator[Check]:
    verdict = dossier.record.verdict
    if verdict is None or dossier.payments is None:
        return
    winners, bonds = sorted(to_seats(verdict.winners)), verdict.returned.bit_count()
    fixture = dossier.record.fixture
    if not winners or (fixture and not fixture.is_final):
        yield Check("Nobody was paid.", not dossier.payments)
        return
    award, developers = rules.divide(verdict.mode, verdict.stake, len(verdict.players), bonds)
    award = fixture.prize if fixture else award
    rest: Counter[str] = Counter()
    for address, wei in dossier.payments:
        rest[address] += wei
    for seat, share in zip(winners, rules.shares(award, len(winners)), strict=True):
        is_held = seat in dossier.accused
        rest[dossier.deployment.court if is_held else dossier.award_addresses[seat]] -= share
    held = ", or the Court for those accused," if dossier.accused & set(winners) else ""
    yield Check(
        f"The winners' award addresses{held} got {format_tokens(award)} tokens in equal shares, "
        f"and {format_tokens(developers)} went to the developers.",
        [wei for wei in rest.values() if wei] == ([developers] if developers else []),
    )
