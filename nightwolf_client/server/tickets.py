"""Whose a ticket is, and whether it could hold up its table."""

from typing import NamedTuple

from nacl.exceptions import CryptoError

from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chat import seal_pack
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Entry


class Holder(NamedTuple):
    wallet: str
    name: str


async def profile_of(node: Node, deployment: Deployment, wallet: str) -> Holder:
    if name := await node.call(deployment.on_profiles("nameOf", wallet)):
        return Holder(wallet, name)
    raise Refused("NoProfile")


async def holder_of(node: Node, deployment: Deployment, entry: Entry) -> Holder:
    entry.chat_key.verify(deployment, entry.seat_address)
    try:
        seal_pack(0, entry.chat_key.key)
    except CryptoError:
        raise Refused("BadChatKey") from None
    ticket = messages.ticket(deployment, entry.terms, entry.seat_address, entry.pad, entry.expiry)
    wallet = signing.signer(signing.typed_digest(ticket), entry.signature)
    return await profile_of(node, deployment, wallet)
