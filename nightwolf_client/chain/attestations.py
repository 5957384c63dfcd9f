"""The Ethereum Attestation Service, as an issuer uses it."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Self

from eth_utils.address import to_checksum_address

from nightwolf_client.chain.contracts import Contract
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import ZERO, struct
from nightwolf_client.errors import Refused


class Attestation(NamedTuple):
    """A time of zero means never."""

    uid: bytes
    schema: bytes
    issued_at: int
    expires_at: int
    revoked_at: int
    reference: bytes
    wallet: Address
    issuer: Address
    is_revocable: bool
    data: bytes


@cache
def compiled(name: str) -> Contract:
    """`EAS` or `SchemaRegistry`, as the service's makers published it."""
    return Contract(json.loads((files(__package__) / "eas" / f"{name}.json").read_bytes()))


async def deploy_service(sender: Sender) -> str:
    """For a chain that has none. Gives its address."""
    registry = await sender.transact(None, compiled("SchemaRegistry").creation())
    service = await sender.transact(None, compiled("EAS").creation(registry["contractAddress"]))
    return to_checksum_address(service["contractAddress"])


class Registry:
    """A deployment's attestations."""

    def __init__(self, node: Node, deployment: Deployment, service: str, schema: bytes) -> None:
        self._node, self._deployment = node, deployment
        self._service, self._schema = service, schema

    @classmethod
    async def read(cls, node: Node, deployment: Deployment) -> Self:
        asked = [deployment.on_identity(each) for each in ("IS_REQUIRED", "EAS", "SCHEMA")]
        is_required, service, schema = await node.calls(asked)
        if not is_required:
            raise Refused("NoIdentity")
        return cls(node, deployment, to_checksum_address(service), schema)

    async def latest(self, wallet: str) -> Attestation | None:
        """The wallet's last attestation, good or not."""
        uid = await self._node.call(self._deployment.on_identity("attestationOf", wallet))
        if uid == ZERO:
            return None
        found = await self._node.call(compiled("EAS").at(self._service, "getAttestation", uid))
        return struct(Attestation, found)

    async def issue(self, issuer: Sender, wallet: str, person: bytes, expires_at: int = 0) -> bytes:
        """Attests that `wallet` is this person's, makes that count, and gives its id."""
        request = self._schema, (wallet, expires_at, True, ZERO, person, 0)
        receipt = await issuer.transact(self._service, compiled("EAS").encode("attest", request))
        [log] = (log for log in receipt["logs"] if log["address"] == self._service.lower())
        uid = bytes.fromhex(log["data"][2:])
        if uid != await self._node.call(self._deployment.on_identity("attestationOf", wallet)):
            try:  # The schema is another's, so nothing has judged the attestation yet.
                await issuer.send(self._deployment.on_identity("present", uid))
            except Refused:
                await self._revoke(issuer, uid)  # Or it could be presented on a later day.
                raise
        return uid

    async def revoke(self, issuer: Sender, wallet: str) -> bytes:
        attestation = await self.latest(wallet)
        if attestation is None:
            raise Refused("NothingAttested")
        if attestation.revoked_at:
            raise Refused("AttestationLapsed")
        if attestation.issuer != issuer.address or not attestation.is_revocable:
            raise Refused("NotTheIssuer")
        await self._revoke(issuer, attestation.uid)
        return attestation.uid

    async def _revoke(self, issuer: Sender, uid: bytes) -> None:
        await issuer.send(compiled("EAS").at(self._service, "revoke", (self._schema, (uid, 0))))
