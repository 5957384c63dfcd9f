"""The compiled `Rules` and `Auditor` contracts, run in this process.

No rule is written a second time in Python, and no secret goes to a node to be judged.
See `IRules.sol` and `IAuditor.sol` for what each function means.
"""

import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from pyrevm import EVM

from nightwolf_client.chain.contracts import AUDITOR, RULES, Contract, refusal
from nightwolf_client.chain.saga import Evidence, Outcome, Page, Progress, Receipt, Ticket, Verdict
from nightwolf_client.chain.structs import (
    Comeback,
    Dawn,
    Deck,
    Hidden,
    HouseRules,
    Kind,
    Mode,
    Phase,
    Poll,
    Position,
    Purge,
    Roles,
    SecretMove,
    Standing,
    struct,
    to_seats,
)
from nightwolf_client.chain.words import numbers, words
from nightwolf_client.errors import Refused

_CALLER = "0x" + "11" * 20
_evm = EVM(spec_id="CANCUN")
_addresses = {each: _evm.deploy(_CALLER, each.creation()) for each in (RULES, AUDITOR)}
_one_at_a_time = threading.Lock()


def _call(function: str, *arguments: object, on: Contract = RULES) -> Any:
    return on.decode(function, _run(on.encode(function, *arguments), on))


def _quick(function: str, *arguments: Any) -> list[int]:
    """For the calls of every turn, in which the general codec would take most of the time."""
    return numbers(_run(RULES.selector(function) + words(*arguments), RULES))


def _run(calldata: bytes, on: Contract) -> bytes:
    with _one_at_a_time:
        before = _evm.snapshot()
        try:
            return _evm.message_call(_CALLER, _addresses[on], calldata, is_static=True)
        except RuntimeError as error:
            # pyrevm gives the revert data only inside its message.
            if reverted := re.search(r"output: 0x(\w*)", str(error)):
                raise refusal(bytes.fromhex(reverted[1])) from None
            raise
        finally:
            _evm.revert(before)  # Or its journal keeps every call for good.


@cache
def standard() -> HouseRules:
    return HouseRules(*_call("standard"))


def deck(rules: HouseRules, players: int) -> Deck:
    return Deck(*_call("deck", rules, players))


def commitment(secret: bytes, tickets: Sequence[Ticket]) -> bytes:
    return bytes(_call("commitment", secret, tickets))


def deal(hidden: Hidden, cards: Deck) -> Roles:
    return Roles(*_quick("deal", hidden, cards))


def mask_roles(pads: Sequence[bytes], roles: Roles) -> Roles:
    return Roles(*_call("maskRoles", pads, roles))


def mask_answers(pads: Sequence[bytes], day: int, answers: int) -> int:
    return int(_call("maskAnswers", pads, day, answers))


def roles_after(pads: Sequence[bytes], roles: Roles, comeback: Comeback) -> Roles:
    return Roles(*_quick("rolesAfter", list(pads), roles, comeback))


@lru_cache(maxsize=256)
def phase_at(rules: HouseRules, phase: Phase, deadline: int, time: int) -> tuple[Phase, int]:
    current, deadline = _call("phaseAt", rules, phase, deadline, time)
    return Phase(current), deadline


def check(position: Position, kind: Kind, seat: int, target: int) -> None:
    _quick("check", position, kind, seat, target)


@lru_cache(maxsize=1024)
def objection(position: Position, kind: Kind, seat: int, target: int) -> str | None:
    """The name of the error with which `check` would refuse, if it would."""
    try:
        check(position, kind, seat, target)
    except Refused as refused:
        return refused.name
    return None


@lru_cache(maxsize=1024)
def choices(position: Position, kind: Kind, seat: int) -> frozenset[int]:
    return to_seats(all_choices(position, kind, seat + 1)[seat])


def all_choices(position: Position, kind: Kind, seats: int) -> list[int]:
    _offset, _length, *legal = _quick("choices", position, kind, seats)
    return legal


def scan(roles: Roles, target: int) -> bool:
    return bool(_quick("scan", roles, target)[0])


def purge(standing: Standing, nominees: int, ballots: Sequence[int]) -> Purge:
    seat, faction, pack, innocents, is_over = _quick("purge", standing, nominees, list(ballots))
    return Purge(seat, bool(faction), pack, innocents, bool(is_over))


def dusk(hidden: Hidden, standing: Standing, moves: Sequence[SecretMove]) -> Comeback:
    return Comeback(*_quick("dusk", hidden, standing, list(moves)))


def dawn(
    hidden: Hidden, standing: Standing, day: int, moves: Sequence[SecretMove]
) -> tuple[Dawn, int]:
    told = _quick("dawn", hidden, standing, day, list(moves))
    taken, caught, answers, hashed, is_over, *back, active = told
    return Dawn(taken, caught, answers, words(hashed), bool(is_over), Comeback(*back)), active


def ending(standing: Standing, eligible: int, quiet_turns: int) -> tuple[Outcome, frozenset[int]]:
    outcome, winners = _quick("ending", standing, eligible, quiet_turns)
    return Outcome(outcome), to_seats(winners)


def divide(mode: Mode, stake: int, seats: int, bonds: int) -> tuple[int, int]:
    award, developers_part = _call("divide", mode, stake, seats, bonds)
    return award, developers_part


def shares(award: int, winners: int) -> tuple[int, ...]:
    return tuple(_call("shares", award, winners))


def as_audited(settle_calldata: bytes) -> Page:
    page = _run(RULES.selector("asAudited") + settle_calldata[4:], RULES)
    return struct(Page, RULES.decode("asAudited", page))


def leaf(poll: Poll, moves_hash: bytes) -> bytes:
    return bytes(_call("leaf", poll, moves_hash))


def audit(game: int, roster: bytes, page: Page) -> tuple[Progress, Verdict]:
    progress, verdict = _call("audit", game, roster, page, on=AUDITOR)
    return struct(Progress, progress), struct(Verdict, verdict)


def check_omission(game: int, verdict: Verdict, receipt: Receipt, evidence: Evidence) -> None:
    _call("checkOmission", game, verdict, receipt, evidence, on=AUDITOR)
