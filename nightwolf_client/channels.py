"""Who may speak where, and who hears it (T3, V7). The chain cannot see chat, so this is Python."""

from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Channel
from nightwolf_client.record import Record

CHANNELS = {Phase.DISCUSSION: Channel.LONGHOUSE, Phase.COUNCIL: Channel.NIGHTWOLF}
"""The channel that is open in each phase. Whispers, where there are any, have no phase."""


def listeners(
    record: Record, pack: frozenset[int], channel: Channel, sender: int, to: int
) -> frozenset[int]:
    """All who get such a message, its sender included. Raises `Refused` if it may not be sent."""
    if channel is Channel.WHISPER and not record.rules.whispers:
        raise Refused("NoWhispers")
    if not record.phase.is_running or channel not in (Channel.WHISPER, CHANNELS.get(record.phase)):
        raise Refused("ChannelClosed")
    if sender not in record.living:
        raise Refused("SeatIsDead")
    match channel:
        case Channel.LONGHOUSE:
            return (
                frozenset(range(len(record.roster))) if record.rules.dead_listen else record.living
            )
        case Channel.NIGHTWOLF:
            if sender not in pack:
                raise Refused("NotInChannel")
            return pack & record.living
        case Channel.WHISPER:
            if to not in record.living - {sender}:
                raise Refused("WhisperToNobody")
            return frozenset({sender, to})
