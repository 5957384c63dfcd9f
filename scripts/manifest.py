"""`ape run manifest`: copy the compiled contracts into the Python package."""

import json
from pathlib import Path

import click
from ape import project

PATH = Path(__file__).parent.parent / "nightwolf_client" / "chain" / "manifest.json"
CONTRACTS = (
    *("Auditor", "Court", "Identity", "Lobbies", "Nightwolf", "NightwolfToken", "Office"),
    *("Profiles", "Rules", "Tournaments", "Treasury"),
)


def manifest() -> str:
    """Each contract's ABI, an entry to a line, and its creation code."""
    parts = []
    for name in CONTRACTS:
        compiled = project.get_contract(name).contract_type.model_dump(mode="json", by_alias=True)
        abi = ",\n".join(json.dumps(entry, sort_keys=True) for entry in compiled["abi"])
        bytecode = compiled["deploymentBytecode"]["bytecode"].removeprefix("0x")
        parts.append(f'"{name}": {{"abi": [\n{abi}\n],\n"bytecode": "{bytecode}"}}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


@click.command()
def cli() -> None:
    """Copy the compiled contracts into the Python package."""
    PATH.write_text(manifest())
