"""The real Ethereum Attestation Service, from its makers' package, and one who attests in it."""

import json
from functools import cache
from pathlib import Path

from eth_utils import keccak
from ethpm_types import ContractType

from nightwolf_client.chain.structs import ZERO
from tests.contracts.sending import create, read, send

PACKAGE = Path(__file__).parents[2] / "node_modules/@ethereum-attestation-service/eas-contracts"


@cache
def published(name):
    artifact = json.loads((PACKAGE / f"artifacts/contracts/{name}.sol/{name}.json").read_bytes())
    code = {"bytecode": artifact["bytecode"]}
    return ContractType(contractName=name, abi=artifact["abi"], deploymentBytecode=code)


def create_service(sender):
    """The service, and its registry of schemas."""
    registry = create(published("SchemaRegistry"), sender=sender)
    return create(published("EAS"), registry, sender=sender), registry


class Issuer:
    def __init__(self, service, identity, account):
        self.service, self.identity, self.account = service, identity, account
        self.schema = read(identity, "SCHEMA")

    def request(self, wallet, person=None, *, expiry=0, data=None):
        """By default each wallet is a person of its own."""
        data = keccak(text=person or wallet.address) if data is None else data
        return wallet, expiry, True, ZERO, data, 0

    def attest(self, wallet, person=None, *, schema=None, **details):
        """At the service alone. Gives the attestation's id."""
        request = schema or self.schema, self.request(wallet, person, **details)
        self.receipt = send(self.service, "attest", request, sender=self.account)
        return bytes(self.receipt.logs[0]["data"])

    def revoke(self, uid):
        return send(self.service, "revoke", (self.schema, (uid, 0)), sender=self.account)
