"""All that the chain holds about one finished game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from eth_utils.address import to_checksum_address
from hexbytes import HexBytes

from nightwolf_client.chain.contracts import event
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.saga import Chapter, Page
from nightwolf_client.chain.structs import Phase, Roles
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
    award_addresses: Sequence[str]
    payments: Sequence[tuple[str, int]] | None
    """The token transfers out of the Treasury when the game was paid."""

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
    names, addresses = [
        await node.calls([deployment.on_profiles(function, each) for each in players])
        for function in ("nameOf", "awardAddressOf")
    ]
    return Dossier(
        deployment,
        record,
        record.result,
        await read_saga(node, record),
        await _time_of(node, record.settlement[-1]) if record.settlement else 0,
        names,
        [to_checksum_address(each) for each in addresses],
        await _payments(node, deployment, game),
    )


async def _time_of(node: Node, transaction: bytes) -> int:
    sent = await node.request("eth_getTransactionByHash", f"0x{transaction.hex()}")
    block = await node.request("eth_getBlockByNumber", sent["blockNumber"], False)
    return int(block["timestamp"], 16)


async def _payments(node: Node, on: Deployment, game: int) -> list[tuple[str, int]] | None:
    logs = await node.logs(on.nightwolf, game=game)
    paid = next((log.transaction for log in logs if log.event.name == "GamePaid"), None)
    if paid is None:
        return None
    payments: list[tuple[str, int]] = []
    for log in (await node.request("eth_getTransactionReceipt", f"0x{paid.hex()}"))["logs"]:
        if to_checksum_address(log["address"]) == on.token:
            topics = [bytes(HexBytes(topic)) for topic in log["topics"]]
            name, sender, values = event(topics, HexBytes(log["data"]))
            if name == "Transfer" and sender == int(on.treasury, 16):
                payments.append((to_checksum_address(topics[2][-20:]), values[0]))
    return payments
