"""What a table's page may ask for."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from nightwolf_client import Channel, Kind


class Say(BaseModel):
    do: Literal["say"]
    channel: Channel
    to: int | None
    text: str


class Move(BaseModel):
    do: Literal["move"]
    moment: str
    kind: Kind
    target: int | None


class Ready(BaseModel):
    do: Literal["ready"]
    moment: str
    is_ready: bool


class Reentry(BaseModel):
    do: Literal["faucet", "recount", "deposit", "reenter", "decline"]


class Onward(BaseModel):
    do: Literal["skip", "again"]


class Clock(BaseModel):
    """A page asks this when its machine has slept, or its clock has been set."""

    do: Literal["clock"]


Command = Say | Move | Ready | Reentry | Onward | Clock
PLAYERS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])
SPECTATORS: TypeAdapter[Clock | Onward] = TypeAdapter(Clock | Onward)
