"""The busiest functions of the compiled `Rules`, with their arguments packed by hand.

These are the calls of `nightwolf_client.chain.rules`, whose general codec takes far longer than
the rules themselves. `test_random_games.py` holds the two to the same answers.
"""

import struct
from functools import cache

from pyrevm import EVM

from nightwolf_client.chain.contracts import RULES
from nightwolf_client.chain.structs import Comeback, Dawn, Purge, Roles

_CALLER = "0x" + "11" * 20
_evm = EVM(spec_id="CANCUN")
_address = _evm.deploy(_CALLER, RULES.creation())
_NUMBER, _FLAG = "24xQ", "31x?"  # Every number here fits the last eight bytes of its word.
_PURGE = ">" + _NUMBER + _FLAG + _NUMBER * 2 + _FLAG
_DAWN = ">" + _NUMBER * 3 + "32s" + _FLAG + _NUMBER * 3


def deal(hidden, deck):
    output = _call("deal", _words(5 * 32, *deck), _hidden(hidden))
    return Roles(*struct.unpack(">" + _NUMBER * 3, output))


def purge(standing, nominees, ballots):
    head = _words(*_flat(standing), nominees, 9 * 32, len(ballots), *ballots)
    return Purge(*struct.unpack(_PURGE, _call("purge", head)))


def dusk(hidden, standing, moves):
    secrets = _hidden(hidden)
    head = _words(9 * 32, *_flat(standing), 9 * 32 + len(secrets))
    output = _call("dusk", head, secrets, _moves(moves))
    return Comeback(*struct.unpack(">" + _NUMBER * 2, output))


def dawn(hidden, standing, day, moves):
    secrets = _hidden(hidden)
    head = _words(10 * 32, *_flat(standing), day, 10 * 32 + len(secrets))
    output = _call("dawn", head, secrets, _moves(moves))
    *told, seats, factions, active = struct.unpack(_DAWN, output)
    return Dawn(*told, Comeback(seats, factions)), active


def _call(function, *parts):
    before = _evm.snapshot()
    try:
        calldata = b"".join((RULES._functions[function].selector, *parts))
        return _evm.message_call(_CALLER, _address, calldata, is_static=True)
    finally:
        _evm.revert(before)


def _words(*numbers):
    return struct.pack(">" + _NUMBER * len(numbers), *numbers)


def _flat(standing):
    return *standing[:-1], *standing.roles


def _hidden(hidden):
    secret, block_hash, pads = hidden
    return b"".join((secret, block_hash, _words(3 * 32, len(pads)), *pads))


def _moves(moves):
    return b"".join((_words(len(moves)), *map(_move, moves)))


@cache
def _move(move):
    return _words(*move[:-1]) + b"".join(move.signature)
