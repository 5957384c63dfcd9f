"""A simulated game as a scenario, which `nightwolf scenario` plays on chain."""

import json
from typing import Any

from nightwolf_client.chain.structs import TARGETED, Mode
from nightwolf_client.house import deck_for
from nightwolf_client.protocol import Channel
from nightwolf_client.record import Day, Role
from nightwolf_client.scenario.labels import eliminated, label_in_order, scans_in_order
from nightwolf_client.simulation.table import Table


def as_scenario(table: Table, title: str) -> str:
    """JSON, with a line for each round."""
    record, roles = table.record, {seat: Role.of(seat, table.dealt) for seat in table.seats}
    labels = {seat: label for label, seat in label_in_order(roles).items()}
    head: dict[str, Any] = {"title": title, "mode": record.mode.name.lower()}
    if record.mode is Mode.FRIENDLY:
        keys = "players", "nightwolves", "seeresses", "doctors"
        head |= zip(keys, deck_for(record.rules, record.rules.seats), strict=True)
    rounds = ",\n".join(f"    {json.dumps(_round(table, day, labels))}" for day in record.days)
    lines = [
        *(f'"{key}": {json.dumps(value)}' for key, value in head.items()),
        f'"rounds": [\n{rounds}\n  ]',
        f'"expect": {json.dumps(_results(table, labels))}',
    ]
    return "{\n  " + ",\n  ".join(lines) + "\n}\n"


def _round(table: Table, day: Day, labels: dict[int, str]) -> dict[str, Any]:
    # Only a seat's first words count (E4), and more could outrun the relay's limit on chat.
    said = (each for each in reversed(table.messages) if each.channel is Channel.LONGHOUSE)
    first_days = {each.sender: each.day for each in said}
    speakers = sorted(seat for seat, first in first_days.items() if first == day.number)
    played = [move for move in table.played if move.day == day.number]
    moves: dict[str, Any] = {"speak": [labels[seat] for seat in speakers]}
    for kind in TARGETED:
        moves[kind.name.lower()] = {
            labels[move.seat]: None if move.target is None else labels[move.target]
            for move in played
            if move.kind is kind
        }
    # A bond that the game's end leaves untaken changes nothing, and has no dusk to be posted at.
    back = sorted(day.back_at_dusk | day.back_at_dawn)
    moves["reenter"] = [labels[seat] for seat in back]
    moves["returns_as"] = {labels[seat]: Role.of(seat, table.roles) for seat in back}
    moves["caught"] = next((labels[seat] for seat in day.caught), None)
    return {key: made for key, made in moves.items() if made}


def _results(table: Table, labels: dict[int, str]) -> dict[str, Any]:
    scans = [(scan, labels[seat]) for seat in table.seats for scan in table.known[seat].scans]
    return {
        "outcome": table.outcome.name.lower(),
        "eliminated": eliminated(table.record.days, labels),
        "scans": scans_in_order(scans, labels),
        "paid": sorted(labels[seat] for seat in table.winners),
    }
