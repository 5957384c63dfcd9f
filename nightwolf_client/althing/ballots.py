"""A juror's sealed ballots, and the secrets that open them."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from nightwolf_client.chain import court
from nightwolf_client.chain.contracts import Call
from nightwolf_client.chain.court import RELIEFS, Stage
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Bytes32, CompactSignature, Model, Uint8, Uint63
from nightwolf_client.chain.structs import Opening, SealedBallot, Signature
from nightwolf_client.errors import Refused
from nightwolf_client.files import append_private, read_lines
from nightwolf_client.purse import Purse, Send


class Ballot(Model):
    """With its opening, which is a secret until the case's ballots are all sealed."""

    game: Uint63
    seat: Uint8
    juror: Uint8
    number: Uint63
    choice: Annotated[int, Field(ge=0, lt=len(RELIEFS), repr=False)]
    salt: Annotated[Bytes32, Field(repr=False)]
    signature: CompactSignature
    is_refused: bool = False

    def posting(self, on: Deployment) -> Call:
        commitment = court.commitment(Opening(self.juror, self.choice, self.salt))
        sealed = SealedBallot(self.juror, self.number, commitment, Signature.split(self.signature))
        return on.on_court("postBallot", self.game, self.seat, sealed)

    def opening(self, on: Deployment) -> Call:
        opening = Opening(self.juror, self.choice, self.salt)
        return on.on_court("openBallot", self.game, self.seat, opening)


class Ballots:
    """One juror's: in `folder`, or in memory alone without one."""

    def __init__(self, purse: Purse, folder: Path | None) -> None:
        self._purse, self._path = purse, folder and folder / "jury.ballots"
        self._unsaved: list[Ballot] = []

    def of_case(self, game: int, seat: int) -> list[Ballot]:
        """The latest first. Any of them may be the one that reached the chain."""
        kept = read_lines(Ballot, self._path) if self._path else self._unsaved
        return [each for each in reversed(kept) if (each.game, each.seat) == (game, seat)]

    async def seal(self, game: int, seat: int, percent: int) -> Ballot:
        """Returns a signed ballot once it is saved. It has yet to be sent."""
        if percent not in RELIEFS:
            raise Refused("NoSuchRelief")
        node, on, wallet = self._purse.node, self._purse.deployment, self._purse.wallet.address
        books = await court.read_case(node, on, game, seat)
        if wallet not in books.jurors:
            raise Refused("NotAJuror")
        if books.stage is not Stage.VOTING:
            raise Refused("WrongCaseStage")
        opening = Opening(
            books.jurors.index(wallet), RELIEFS.index(percent), secrets.token_bytes(32)
        )
        # Numbered by the clock, so that it also replaces one cast from another machine.
        number = max([await node.now(), *(each.number + 1 for each in self.of_case(game, seat))])
        message = court.ballot(on, game, seat, number, court.commitment(opening))
        ballot = Ballot(
            game=game,
            seat=seat,
            juror=opening.seat,
            number=number,
            choice=opening.choice,
            salt=opening.salt,
            signature=b"".join(await self._purse.sign(message)),
        )
        self._save(ballot)
        return ballot

    def note_refusal(self, ballot: Ballot) -> None:
        """It is still kept: whoever has seen its signature could yet send it."""
        self._save(ballot.model_copy(update={"is_refused": True}))

    def standing(self, game: int, seat: int) -> Ballot | None:
        kept = self.of_case(game, seat)
        refused = {each.salt for each in kept if each.is_refused}
        return next((each for each in kept if each.salt not in refused), None)

    def _save(self, ballot: Ballot) -> None:
        if self._path:
            append_private(self._path, ballot.model_dump_json())
        else:
            self._unsaved.append(ballot)


async def open_any(ballots: Iterable[Ballot], on: Deployment, send: Send) -> bool:
    """Opens whichever of one juror's ballots stands on chain, if it is among these."""
    for ballot in ballots:
        try:
            await send(ballot.opening(on))
        except Refused as refused:
            if refused.name != "WrongOpening":
                raise
        else:
            return True
    return False
