"""Whom a seat may speak to now, each named so that it cannot be taken for another."""

from nightwolf_client import Channel
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.sight import Sight

_CHANNELS = {
    Channel.LONGHOUSE: ("Longhouse", "Speak to everyone"),
    Channel.NIGHTWOLF: ("Pack only", "Speak to your pack"),
}


def audiences(sight: Sight) -> list[Json]:
    view = sight.view
    others = view.living - {view.seat} if view.may_whisper else ()
    whispers = [
        _audience(Channel.WHISPER, f"Whisper to {name}", f"Only {name} hears this", to=seat)
        for seat, name in enumerate(view.avatars)
        if seat in others
    ]
    return [_channel(sight), *whispers]


def _channel(sight: Sight) -> Json:
    view = sight.view
    if sight.channel:
        return _audience(sight.channel, *_CHANNELS[sight.channel])
    if view.is_over:
        hint = "The talk is over"
    elif view.may_whisper:
        hint = "Choose someone above to whisper to"
    elif view.is_alive:
        hint = "Talk opens again at dawn"
    else:
        hint = (
            "You may listen, but not speak" if view.rules.dead_listen else "The fallen are silent"
        )
    return _audience(None, "Silence", hint)


def _audience(channel: Channel | None, label: str, hint: str, to: int | None = None) -> Json:
    return {"id": f"{channel} {to}", "channel": channel, "to": to, "label": label, "hint": hint}
