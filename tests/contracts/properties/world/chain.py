"""An anvil of its own, whose clock counts blocks, so that a seed fixes every block hash.

Deals follow from block hashes. On Ape's shared anvil they would differ from run to run.
"""

import json
import subprocess
from contextlib import closing, contextmanager
from functools import cache
from http.client import HTTPConnection
from unittest.mock import patch

import pytest
from ape.exceptions import CustomError

from nightwolf_client.processes import LOOPBACK
from nightwolf_client.server.anvil import find_anvil
from tests.contracts import sending

GENESIS = 2_000_000_000


class Chain:
    def __init__(self, connection):
        self._connection = connection

    @classmethod
    @contextmanager
    def run(cls):
        """Meanwhile all that `sending` does goes here."""
        command = [
            *(find_anvil(), "--host", LOOPBACK, "--port", "0", "--no-cors"),
            *("--timestamp", str(GENESIS)),
            "--prune-history",  # Or it leaves gigabytes of old states on disk.
            "--disable-code-size-limit",  # Mutants are built without the optimizer.
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as anvil:
            try:
                listening = next(line for line in anvil.stdout if line.startswith("Listening on"))
                with (
                    closing(HTTPConnection(listening.split()[-1], timeout=60)) as connection,
                    patch.object(sending, "_connection", lambda _: connection),
                ):
                    sending._request("anvil_setLoggingEnabled", False)
                    sending._request("anvil_setBlockTimestampInterval", 1)
                    yield cls(connection)
            finally:
                anvil.kill()

    def words(self, calls):
        """Each view's result as a list of numbers, in one request."""
        batch = [
            {"jsonrpc": "2.0", "id": number, "method": "eth_call", "params": _eth_call(call)}
            for number, call in enumerate(calls)
        ]
        if not batch:
            return []
        self._connection.request(
            "POST", "/", json.dumps(batch).encode(), {"Content-Type": "application/json"}
        )
        outputs = (each["result"] for each in json.load(self._connection.getresponse()))
        return [[int(out[at : at + 64], 16) for at in range(2, len(out), 64)] for out in outputs]

    def succeeds_again(self, receipt):
        """Sends a mined transaction once more, from the same account."""
        sent = sending._request(
            "eth_getTransactionByBlockNumberAndIndex", hex(receipt.block_number), "0x0"
        )
        again = {"from": sent["from"], "to": sent["to"], "data": sent["input"], "gas": sent["gas"]}
        return bool(int(sending._request("eth_sendTransactionSync", again)["status"], 16))

    def skip_to(self, timestamp):
        if timestamp > sending.next_timestamp():
            sending.set_next_timestamp(timestamp)
        sending._request("evm_mine")

    @contextmanager
    def undone(self):
        snapshot = sending._request("evm_snapshot")
        try:
            yield
        finally:
            sending._request("evm_revert", snapshot)


@contextmanager
def refused(*errors):
    """Like `ape.reverts`, for any one of the errors with these names."""
    with pytest.raises(CustomError) as raised:
        yield
    assert raised.value.name in errors


@cache
def _eth_call(call):
    return {"to": call.address, "data": f"0x{call.data.hex()}"}, "latest"
