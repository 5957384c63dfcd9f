"""Validated field types for all that is sent or stored as JSON."""

from typing import Annotated

from eth_utils.address import to_checksum_address
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from nightwolf_client.tokens import MAX_WEI

Address = Annotated[str, AfterValidator(to_checksum_address)]
Bytes32 = Annotated[bytes, Field(min_length=32, max_length=32)]
CompactSignature = Annotated[bytes, Field(min_length=64, max_length=64)]
Uint8 = Annotated[int, Field(ge=0, lt=2**8)]
Uint16 = Annotated[int, Field(ge=0, lt=2**16)]
Uint63 = Annotated[int, Field(ge=0, lt=2**63)]
"""A contract's `uint64` that also fits a database's signed integer."""
Wei = Annotated[int, Field(ge=0, le=MAX_WEI)]


class Model(BaseModel):
    """An immutable record whose bytes are hexadecimal in JSON."""

    model_config = ConfigDict(
        frozen=True, ser_json_bytes="hex", val_json_bytes="hex", hide_input_in_errors=True
    )
