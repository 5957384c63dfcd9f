"""What a client and the server say to each other about a Friendly's lobby."""

import hashlib
from typing import Annotated, Literal

from pydantic import Field

from nightwolf_client.chain import messages
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address, Bytes32, CompactSignature, Model, Uint8, Uint63
from nightwolf_client.chain.money import Stage
from nightwolf_client.chain.structs import ONE_TOKEN, HouseRules, Signature, Start
from nightwolf_client.names import is_bot
from nightwolf_client.protocol import Entry

INVITATION = "[0-9a-f]{32}"
"""A lobby's secret name. Whoever knows it may look at the lobby, and join."""
Invitation = Annotated[str, Field(pattern=f"^{INVITATION}$")]
TICKET_OVERTIME = 3_600
"""A ticket outlasts its lobby by this, so that it is good at any start."""
LONGEST_WAIT = 20
"""Seconds for which the server holds a request for a lobby's next change."""


class Member(Model):
    wallet: Address
    name: str

    @property
    def is_bot(self) -> bool:
        """Whether the name marks a bot, as every house bot's does."""
        return is_bot(self.name)


class LobbyView(Model):
    """A lobby at one moment."""

    game: int
    invitation: Invitation
    host: Member
    rules: HouseRules
    terms: Bytes32
    stage: Stage
    expiry: int
    members: tuple[Member, ...]
    """In the order that they joined, which becomes the order of their seats."""
    posted: int
    """Wei."""
    has_bots: bool
    """Whether the server has bots for empty seats."""
    rematch: Invitation | None

    @property
    def version(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]

    @property
    def missing(self) -> int:
        """The wei still to be posted before these members can start."""
        return max(0, len(self.members) * ONE_TOKEN - self.posted)

    @property
    def room(self) -> int:
        """The wei still to be posted for a full table."""
        return self.rules.seats * ONE_TOKEN - self.posted


class Joining(Model):
    entry: Entry
    join: CompactSignature


class Leaving(Model):
    proof: CompactSignature
    """The seat key's statement "leave", of the invitation."""


class HostWord(Model):
    """The host's signature of the players, which the contract checks."""

    players: Annotated[tuple[Address, ...], Field(max_length=64)]
    expiry: Uint63
    signature: CompactSignature

    @property
    def as_start(self) -> Start:
        return Start(list(self.players), self.expiry, Signature.split(self.signature))


class Create(Model):
    do: Literal["create"] = "create"
    rules: HouseRules
    rematch_of: Invitation | None = None

    @property
    def wording(self) -> str:
        rules = ", ".join(f"{rule} {value}" for rule, value in self.rules._asdict().items())
        rematch = f"\nIt is the rematch of {self.rematch_of}." if self.rematch_of else ""
        return f"Open a lobby for {self.rules.seats}. This moves no tokens.\n{rules}{rematch}"


class Remove(Model):
    do: Literal["remove"] = "remove"
    wallet: Address

    @property
    def wording(self) -> str:
        return f"Remove {self.wallet} from this lobby."


class Fill(Model):
    """Bots join until the lobby has so many members."""

    do: Literal["fill"] = "fill"
    members: Uint8

    @property
    def wording(self) -> str:
        return f"Add bots to this lobby, until it has {self.members} members."


class Order(Model):
    """Signed by the host's wallet or seat key. Carried out twice, it does nothing more."""

    action: Annotated[Create | Remove | Fill, Field(discriminator="do")]
    expiry: Uint63
    signature: CompactSignature = bytes(64)

    def message(self, deployment: Deployment, invitation: str) -> messages.TypedData:
        return messages.order(deployment, invitation, self.action.wording, self.expiry)
