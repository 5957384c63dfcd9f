"""All that the chain holds about one finished game."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from eth_utils.address import to_checksum_address
from hexbytes import HexBytes

from nightwolf_client.chain.contracts import COURT, NIGHTWOLF, event
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.saga import Chapter, Page
from nightwolf_client.chain.structs import Phase, Roles, to_seats
from nightwolf_client.errors import NightwolfError
from nightwolf_client.evidence import read_record, read_saga
from nightwolf_client.record import Record, Result


class NotFinished(NightwolfError):
    """There is no such game, or its secrets are not yet public."""


@dataclass(frozen=True)
class Dossier:
    deployment: Deployment
    record: Record
    result: Result
    pages: Sequence[Page]
    """Empty if the oracle fell silent, and so never opened its secrets."""
    settled_at: int
    names: Sequence[str]
    were_attested: bool
    """Whether every player had, at the opening, the identity that the deployment asks for."""
    accused: frozenset[int]
    """Seats with a case against them, whose awards go to the Court."""
    award_addresses: Sequence[str] = ()
    """As they were when the game was paid."""
    payments: Sequence[tuple[str, int]] | None = None
    """What the Treasury then minted or sent."""

    @cached_property
    def chapters(self) -> Mapping[int, Chapter]:
        return dict(enumerate((each for page in self.pages for each in page.chapters), 1))

    def roles_in(self, night: int) -> Roles:
        pads = tuple(word for ticket in self.pages[0].prologue.tickets for word in ticket.pad)
        return self.record.roles(pads, self.record.era_of(night))


async def read_dossier(node: Node, deployment: Deployment, game: int) -> Dossier:
    record = await read_record(node, deployment, game)
    if record.phase is Phase.UNOPENED:
        raise NotFinished(f"There is no game {game} on this chain.")
    if record.result is None:
        raise NotFinished(f"Game {game} is still being played, on day {record.day}.")
    players = record.result.players
    cases = await node.logs(deployment.court, game=game, topic=COURT.topic("CaseFiled"))
    dossier = Dossier(
        deployment,
        record,
        record.result,
        await read_saga(node, record),
        await _time_of(node, record.settlement[-1]) if record.settlement else 0,
        await node.calls([deployment.on_profiles("nameOf", each) for each in players]),
        await node.call(deployment.on_identity("vet", players, record.charter.opened_at)),
        to_seats(sum(log.event.values[1] for log in cases)),
    )
    return await _with_payments(node, dossier)


async def _time_of(node: Node, transaction: bytes) -> int:
    sent = await node.request("eth_getTransactionByHash", f"0x{transaction.hex()}")
    block = await node.request("eth_getBlockByNumber", sent["blockNumber"], False)
    return int(block["timestamp"], 16)


async def _with_payments(node: Node, dossier: Dossier) -> Dossier:
    on = dossier.deployment
    paid = await node.logs(
        on.nightwolf, game=dossier.record.game, topic=NIGHTWOLF.topic("GamePaid")
    )
    if not paid:
        return dossier
    receipt = await node.request("eth_getTransactionReceipt", f"0x{paid[0].transaction.hex()}")
    payments: list[tuple[str, int]] = []
    for log in receipt["logs"]:
        if to_checksum_address(log["address"]) == on.token:
            topics = [bytes(HexBytes(topic)) for topic in log["topics"]]
            name, sender, values = event(topics, HexBytes(log["data"]))
            if name == "Transfer" and sender in (0, int(on.treasury, 16)):
                payments.append((to_checksum_address(topics[2][-20:]), values[0]))

    async def award_address(wallet: str) -> str:
        """The last of a profile's logs ends with it."""
        block = int(receipt["blockNumber"], 16)
        logs = await node.logs(on.profiles, game=int(wallet, 16), last=block)
        return to_checksum_address(logs[-1].event.values[-1])

    addresses = await asyncio.gather(*map(award_address, dossier.result.players))
    return replace(dossier, award_addresses=addresses, payments=payments)
