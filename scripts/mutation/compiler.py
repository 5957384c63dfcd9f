"""Compiling as little as a mutant needs, as cheaply as solc can."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from scripts.mutation.mutants import Mutant
from scripts.mutation.service import Service
from scripts.solidity import standard_input, with_imports

# Cheapest first. Each later one copes with deeper stacks.
_PIPELINES: list[dict[str, Any]] = [
    {},
    {"viaIR": True},
    {"viaIR": True, "optimizer": {"enabled": True}},
]
_OUTPUTS = ["abi", "evm.bytecode.object", "evm.deployedBytecode.object"]
_DEPLOYABLE = re.compile(r"^contract\s", re.MULTILINE)


class CompileError(Exception):
    pass


class Compiled(NamedTuple):
    file: str
    pipeline: int
    abi: list[dict[str, Any]]
    creation: str
    runtime: str


Build = dict[str, Compiled]


def build_original(solc: Service, sources: Mapping[str, str]) -> Build:
    build: Build = {}
    for file, text in sources.items():
        if _DEPLOYABLE.search(text):
            build |= _compile(solc, sources, file, 0)
    # Libraries and interfaces, whose ABIs name errors and events.
    rest = sources.keys() - {each.file for each in build.values()}
    return _run(solc, sources, rest, 0, ["abi"]) | build


def build_mutant(
    solc: Service, sources: Mapping[str, str], original: Build, mutant: Mutant
) -> Build | None:
    """`None` if the mutant does not compile, or compiles to the original's bytecode."""
    if mutant.file not in sources:
        return None
    mutated = {**sources, mutant.file: mutant.apply(sources[mutant.file])}
    pipelines = {each.file: each.pipeline for each in original.values() if each.creation}
    build = dict(original)
    try:
        for file in sorted(pipelines, key=pipelines.__getitem__):
            if mutant.file in with_imports([file], sources):
                build |= _compile(solc, mutated, file, pipelines[file])
    except (CompileError, FileNotFoundError):  # The second is a mutated import.
        return None
    differs = any(build[name].creation != each.creation for name, each in original.items())
    return build if differs else None


def _compile(solc: Service, sources: Mapping[str, str], file: str, pipeline: int) -> Build:
    try:
        return _run(solc, sources, [file], pipeline, _OUTPUTS)
    except CompileError as error:
        # The legacy pipeline also lacks a few features, such as some copies to storage.
        if pipeline + 1 < len(_PIPELINES) and re.search("too deep|Unimplemented", str(error)):
            return _compile(solc, sources, file, pipeline + 1)
        raise


def _run(
    solc: Service,
    sources: Mapping[str, str],
    files: Iterable[str],
    pipeline: int,
    outputs: list[str],
) -> Build:
    selection = {file: {"*": outputs} for file in files}
    request = standard_input(
        with_imports(selection, sources),
        outputSelection=selection,
        metadata={"appendCBOR": False},  # Its hash of the source would make every mutant differ.
        **_PIPELINES[pipeline],
    )
    reply = json.loads(solc.ask(json.dumps(request)))
    if errors := [each for each in reply.get("errors", []) if each["severity"] == "error"]:
        raise CompileError("\n".join(each["formattedMessage"] for each in errors))
    return {
        name: Compiled(
            file, pipeline, made["abi"], _code(made, "bytecode"), _code(made, "deployedBytecode")
        )
        for file, contracts in reply.get("contracts", {}).items()
        for name, made in contracts.items()
    }


def _code(made: dict[str, Any], kind: str) -> str:
    return str(made["evm"][kind]["object"]) if "evm" in made else ""
