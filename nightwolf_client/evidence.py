"""What a settled game published, and the case against an oracle that left a move out."""

from collections.abc import Iterable, Sequence

from hexbytes import HexBytes

from nightwolf_client.chain import rules
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.saga import Evidence, Page
from nightwolf_client.chain.structs import Mode
from nightwolf_client.chain.tournaments import fixture_of
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Receipted
from nightwolf_client.record import Record


async def read_record(node: Node, deployment: Deployment, game: int) -> Record:
    record, now = Record(game), await node.now()
    logs = await node.logs(deployment.nightwolf, game=game)
    record.follow(logs[:1])  # Its opening, since the fixture must be known before the result.
    if record.mode is Mode.TOURNAMENT:
        record.fixture = await fixture_of(node, deployment, record.charter)
    record.follow(logs[1:], now)
    names = await node.calls([deployment.on_profiles("nameOf", each) for each in record.players])
    record.avatars = tuple(names) or record.avatars
    return record


async def read_saga(node: Node, record: Record) -> list[Page]:
    """The oracle's secrets and every secret move, from the calldata that settled the game."""
    asked = (("eth_getTransactionByHash", f"0x{each.hex()}") for each in record.settlement)
    return [rules.as_audited(bytes(HexBytes(sent["input"]))) for sent in await node.batch(*asked)]


def omissions(
    record: Record, saga: Sequence[Page], receipts: Iterable[Receipted]
) -> list[tuple[Receipted, Evidence]]:
    """The receipts whose moves the settled game lacks, each with what `proveOmission` needs."""
    if record.verdict is None:
        return []
    chapters = [chapter for page in saga for chapter in page.chapters]
    leaves = [rules.leaf(chapter.poll, chapter.dawn.moves_hash) for chapter in chapters]
    found = []
    for receipted in receipts:
        if receipted.move.day > len(chapters):
            continue
        index = max(1, receipted.move.day) - 1  # Having spoken has no day, and any will do.
        (poll, _, _, dawn, moves), recasts = chapters[index], list(record.days[index].recasts)
        evidence = Evidence(leaves, poll, dawn.moves_hash, recasts, saga[0].prologue.secret, moves)
        try:
            rules.check_omission(record.game, record.verdict, receipted.receipt, evidence)
        except Refused as refused:
            if refused.name != "NothingOmitted":
                raise
        else:
            found.append((receipted, evidence))
    return found
