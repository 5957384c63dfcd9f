"""A settled game, retold and checked: what `nightwolf verify` prints, for other programs."""

from dataclasses import dataclass

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.record import Result
from nightwolf_client.verify.checks import NOT_CHECKED, Check, run_checks
from nightwolf_client.verify.dossier import NotFinished, read_dossier
from nightwolf_client.verify.story import Story, Turn
from nightwolf_client.view import PublicView
from nightwolf_client.witness import Witness


@dataclass(frozen=True)
class Saga:
    title: str
    view: PublicView
    """How the game stands. Until it is finalized, its deadline is when the awards are paid."""
    result: Result
    profiles: tuple[str, ...]
    """The name of the profile behind each seat. Empty if the oracle never opened its secrets."""
    turns: tuple[Turn, ...]
    checks: tuple[Check, ...]
    not_checked: tuple[str, ...] = NOT_CHECKED


async def retell(node: Node, deployment: Deployment, game: int) -> Saga:
    dossier = await read_dossier(node, deployment, game)
    if not dossier.record.days:
        raise NotFinished(f"Game {game} was voided before its deal, and never played.")
    story, witness = Story(dossier), Witness(deployment, dossier.record)
    witness.set_clock(await node.now())
    return Saga(
        story.title,
        witness.public_view(),
        dossier.result,
        tuple(dossier.names),
        tuple(story.turns()),
        tuple(run_checks(dossier)),
    )
