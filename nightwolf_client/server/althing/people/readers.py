"""From the logs to each player's games, earnings, titles and award address."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import sqlalchemy as sql

from nightwolf_client.addresses import checksummed
from nightwolf_client.althing.careers import Fate
from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Outcome, Verdict
from nightwolf_client.chain.structs import Mode, Roles, to_seats
from nightwolf_client.record import Role
from nightwolf_client.server.althing.index import Entry, Reader
from nightwolf_client.server.althing.people import ledger, ratings, tables
from nightwolf_client.server.althing.people.ledger import Totals

_EARNED = "awards", "relief", "fees"
"""The Court's `Payout`s, in their order, but for the last: a bond that returns is not earned."""
_shares = lru_cache(maxsize=256)(rules.shares)


class CareerReader(Reader):
    """A verdict waits in its own table, which no query reads, until its game is final."""

    events = {  # noqa: RUF012
        "Nightwolf": ["GameSettled", "GamePaid", "GameForfeited"],
        "Court": ["CaseFiled", "CasePaid"],
        "Tournaments": ["Crowned"],
        "Profiles": ["SignedUp", "AwardAddressChanged"],
    }

    def read(self, db: sql.Connection, entry: Entry) -> None:
        def add(table: sql.Table, **row: object) -> None:
            db.execute(table.insert(), row | {"block": entry.block})

        event: tuple[Any, ...] = (entry.name, *entry.values)
        match event:
            case ("SignedUp", _, address) | ("AwardAddressChanged", address):
                add(tables.award_addresses, wallet=entry.wallet, address=checksummed(address))
            case "GameSettled", (*told, _):
                add(tables.verdicts, game=entry.subject, verdict=told)
                if (told[0], told[1]) == (Outcome.VOID, Mode.STANDARD):
                    _finalize(db, entry, _verdict(told))  # It has nothing to pay.
            case "GamePaid", award if verdict := _settled(db, entry.subject):
                _finalize(db, entry, verdict, award)
            case "GameForfeited", _ if verdict := _settled(db, entry.subject):
                _finalize(db, entry, verdict._replace(outcome=Outcome.VOID, winners=0))
            case "CaseFiled", plaintiff, accused, *_:
                for seat in sorted(to_seats(accused)):
                    add(tables.frozen, game=entry.subject, seat=seat, plaintiff=plaintiff)
            case "CasePaid", _, payout, payee, amount if payout < len(_EARNED):
                wallet, kind = checksummed(payee), _EARNED[payout]
                before = ledger.totals_of(db, [wallet])
                ledger.amend(db, entry.block, before, {wallet: _paid(before[wallet], kind, amount)})
                if kind != "fees":
                    add(tables.late_payments, wallet=wallet, game=entry.subject, wei=str(amount))
            case "Crowned", _, champion:
                before = ledger.totals_of(db, [wallet := checksummed(champion)])
                crowned = before[wallet].model_copy(update={"titles": before[wallet].titles + 1})
                ledger.amend(db, entry.block, before, {wallet: crowned})
                add(tables.titles, tournament=entry.subject, wallet=wallet, time=entry.time)

    def rewind(self, db: sql.Connection, block: int) -> None:
        ledger.rewind(db, block)


def _settled(db: sql.Connection, game: int) -> Verdict | None:
    told = db.scalar(sql.select(tables.verdicts.c.verdict).where(tables.verdicts.c.game == game))
    return _verdict(told) if told else None


def _verdict(told: list[Any]) -> Verdict:
    verdict = Verdict._make([*told, b""])
    return verdict._replace(
        outcome=Outcome(verdict.outcome),
        mode=Mode(verdict.mode),
        roles=Roles(*verdict.roles),
        players=list(map(checksummed, verdict.players)),
    )


def _finalize(db: sql.Connection, entry: Entry, verdict: Verdict, award: int = 0) -> None:
    frozen = sql.select(tables.frozen).where(tables.frozen.c.game == entry.subject)
    cases = {row.seat: row.plaintiff for row in db.execute(frozen)}
    winners = sorted(to_seats(verdict.winners))
    shares = dict(zip(winners, _shares(award, len(winners)), strict=True))
    before, is_rated = ledger.totals_of(db, verdict.players), ratings.is_rated(verdict)
    skills = [before[wallet].skill for wallet in verdict.players]
    skills = ratings.rate(verdict, skills) if is_rated else skills

    game = {"block": entry.block, "game": entry.subject, "finalized_at": entry.time}
    game |= {"mode": verdict.mode, "outcome": verdict.outcome}
    after, plays = {}, []
    for seat, wallet in enumerate(verdict.players):
        old, role, fate = (
            before[wallet],
            ratings.last_role(verdict, seat),
            ratings.fate(verdict, seat),
        )
        paid = 0 if seat in cases else shares.get(seat, 0)  # The Court pays what was frozen.
        counts = is_rated and fate is not Fate.IDLE
        changes = {
            "games": old.games + 1,
            "record": {**old.record, role: _one_more(old.record.get(role, {}), fate)},
            "skill": skills[seat],
            "rated_games": old.rated_games + counts,
            "rated_wins": old.rated_wins + (counts and fate is Fate.WON),
        }
        after[wallet] = _paid(old, "awards", paid).model_copy(update=changes)
        play = {
            "wallet": wallet,
            "number": old.games + 1,
            "dealt": Role.of(seat, verdict.roles),
            "role": role,
            "fate": fate,
            "paid": str(paid),
            "rating_change": skills[seat].rating - old.skill.rating if counts else None,
            "case": cases.get(seat),
        }
        plays.append(game | play)
    db.execute(tables.plays.insert(), plays)
    ledger.amend(db, entry.block, before, after)


def _one_more(fates: Mapping[Fate, int], fate: Fate) -> dict[Fate, int]:
    return {**fates, fate: fates.get(fate, 0) + 1}


def _paid(totals: Totals, kind: str, wei: int) -> Totals:
    if not wei:
        return totals
    earnings = totals.earnings.model_copy(update={kind: getattr(totals.earnings, kind) + wei})
    return totals.model_copy(update={"earnings": earnings})
