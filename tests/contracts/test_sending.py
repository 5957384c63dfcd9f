"""The fast path that the other tests trust to tell one revert from another."""

import ape
import pytest
from ape.exceptions import CustomError
from eth_abi import abi
from eth_utils import keccak

from tests.contracts.sending import read, send


@pytest.fixture
def revert_with(chain, token, anyone):
    """Swaps the token's code for some that reverts with the given bytes."""

    def revert_with(output):
        # CODECOPY what follows these ten bytes, and REVERT with it.
        code = bytes.fromhex(f"60{len(output):02x}80600a5f395ffd00") + output
        chain.provider.set_code(token.address, code)
        send(token, "approve", anyone, 1, sender=anyone)

    return revert_with


def test_a_receipt_agrees_with_apes(chain, token, anyone, oracle):
    receipt = send(token, "approve", oracle, 7, sender=anyone)
    head = chain.blocks.head
    assert receipt[1:] == (head.timestamp, head.number, head.hash, head.gas_used, 4 + 2 * 32)
    assert receipt.emitted("Transfer") == []
    assert receipt.emitted("Approval") == [(anyone.address, oracle.address, 7)]
    assert read(token, "allowance", anyone, oracle) == token.allowance(anyone, oracle) == 7


def test_another_contracts_error_bubbles_up_with_its_fields(revert_with, profiles, anyone):
    output = keccak(b"AlreadySignedUp(address)")[:4] + abi.encode(["address"], [anyone.address])
    with pytest.raises(profiles.AlreadySignedUp) as raised:
        revert_with(output)
    assert raised.value.inputs == {"wallet": anyone.address}


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("CustomError", b""),
        ("NoAwardAddress", keccak(b"NoAwardAddress()")[:4]),
        ("Panic", keccak(b"Panic(uint256)")[:4] + (0x11).to_bytes(32)),
        ("Error", keccak(b"Error(string)")[:4] + abi.encode(["string"], ["no"])),
    ],
    ids=["empty", "custom", "panic", "string"],
)
def test_no_other_revert_passes_for_the_expected_error(revert_with, profiles, name, output):
    with (
        pytest.raises(AssertionError, match=f"but was '{name}'") as raised,
        ape.reverts(profiles.AlreadySignedUp),
    ):
        revert_with(output)
    assert isinstance(raised.value.__context__, CustomError)
