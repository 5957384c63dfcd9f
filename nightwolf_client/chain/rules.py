"""The compiled `Rules` contract, run in this process.

No rule is written a second time in Python, and no secret goes to a node to be judged.
See `contracts/interfaces/IRules.sol` for what each function means.
"""

import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from pyrevm import EVM

from nightwolf_client.chain.contracts import RULES, refusal
from nightwolf_client.chain.structs import (
    Dawn,
    Kind,
    NightMove,
    Phase,
    Position,
    Purge,
    Roles,
    Ticket,
    to_seats,
)

_CALLER = "0x" + "11" * 20
_evm = EVM(spec_id="CANCUN")
_address = _evm.deploy(_CALLER, RULES.creation())
_one_at_a_time = threading.Lock()


def _call(function: str, *arguments: object) -> Any:
    calldata = RULES.encode(function, *arguments)
    with _one_at_a_time:
        before = _evm.snapshot()
        try:
            output = _evm.message_call(_CALLER, _address, calldata, is_static=True)
        except RuntimeError as error:
            # pyrevm gives the revert data only inside its message.
            if reverted := re.search(r"output: 0x(\w*)", str(error)):
                raise refusal(bytes.fromhex(reverted[1])) from None
            raise
        finally:
            _evm.revert(before)  # Or its journal keeps every call for good.
    return RULES.decode(function, output)


@cache
def table_size() -> int:
    return int(_call("tableSize"))


def commitment(secret: bytes, tickets: Sequence[Ticket]) -> bytes:
    return bytes(_call("commitment", secret, tickets))


def deal(secret: bytes, block_hash: bytes) -> Roles:
    return Roles(*_call("deal", secret, block_hash))


def mask_roles(pads: Sequence[bytes], roles: Roles) -> Roles:
    return Roles(*_call("maskRoles", pads, roles))


def mask_answers(pads: Sequence[bytes], day: int, answers: int) -> int:
    return int(_call("maskAnswers", pads, day, answers))


@lru_cache(maxsize=256)
def phase_at(phase: Phase, deadline: int, time: int) -> tuple[Phase, int]:
    current, deadline = _call("phaseAt", phase, deadline, time)
    return Phase(current), deadline


def check(position: Position, kind: Kind, seat: int, target: int) -> None:
    _call("check", position, kind, seat, target)


@lru_cache(maxsize=1024)
def choices(position: Position, kind: Kind, seat: int) -> frozenset[int]:
    return to_seats(_call("choices", position, kind, seat))


def scan(roles: Roles, target: int) -> bool:
    return bool(_call("scan", roles, target))


def purge(living: int, nightwolves: int, nominees: int, ballots: Sequence[int]) -> Purge:
    return Purge(*_call("purge", living, nightwolves, nominees, ballots))


def dawn(
    secret: bytes,
    pads: Sequence[bytes],
    roles: Roles,
    day: int,
    living: int,
    moves: Sequence[NightMove],
) -> Dawn:
    return Dawn(*_call("dawn", secret, pads, roles, day, living, moves))


def shares(winners: int) -> tuple[int, ...]:
    return tuple(_call("shares", winners))
