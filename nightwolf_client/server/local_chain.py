"""A private chain with the contracts on it."""

import hashlib
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from eth_utils.address import to_checksum_address

from nightwolf_client.chain import signing
from nightwolf_client.chain.attestations import deploy_service
from nightwolf_client.chain.contracts import CONTRACTS, MANIFEST
from nightwolf_client.chain.deployment import LOCAL_CHAIN_ID, Attesting, Deployment, plan
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import ONE_TOKEN
from nightwolf_client.errors import NightwolfError
from nightwolf_client.files import save_private
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.wallet import load_key

ORACLE_BOND = 10**9 * ONE_TOKEN
"""From the faucet, so that no game at home is refused for want of it."""


@dataclass(frozen=True)
class LocalChain:
    home: Path
    is_kept: bool
    anvil: Anvil
    deployment: Deployment
    developers: str
    oracle_key: bytes = field(repr=False)


@asynccontextmanager
async def local_chain(
    folder: Path | None = None, progress: Callable[[str], object] = lambda _: None
) -> AsyncIterator[LocalChain]:
    """With no `folder`, everything is thrown away afterwards."""
    async with AsyncExitStack() as stack:
        home = folder or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nightwolf-")))
        key, path = load_key(home / "oracle.key"), deployment_file(home)
        developers = signing.address_of(load_key(home / "developers.key"))

        progress("Starting the chain")
        anvil = await stack.enter_async_context(
            Anvil.run(folder and folder / "chain", signing.address_of(key))
        )
        if not path.exists():
            progress("Deploying the contracts")
            node = anvil.node
            deployment = await _deploy(node, Sender(node, key, LOCAL_CHAIN_ID), developers)
            await anvil.secure(int(await node.request("eth_blockNumber"), 16), await node.now())
            save_private(path, deployment.model_dump_json(indent=2).encode())
        deployment = Deployment.model_validate_json(path.read_bytes())
        yield LocalChain(home, folder is not None, anvil, deployment, developers, key)


def deployment_file(home: Path) -> Path:
    """It is named for the contracts' code, which the server must match."""
    path = home / f"deployment-{hashlib.sha256(MANIFEST.read_bytes()).hexdigest()[:16]}.json"
    if set(home.glob("deployment-*.json")) - {path}:
        raise NightwolfError(
            f"{home} holds other contracts than this version's. Choose another --data-dir."
        )
    return path


async def _deploy(node: Node, sender: Sender, developers: str) -> Deployment:
    oracle = sender.address
    attesting = Attesting(await deploy_service(sender), [oracle])
    nonce = int(await node.request("eth_getTransactionCount", oracle, "pending"), 16)
    for name, arguments in plan(oracle, nonce, oracle, developers, attesting).items():
        receipt = await sender.transact(None, CONTRACTS[name].creation(*arguments))
    deployment = await Deployment.read(node, to_checksum_address(receipt["contractAddress"]))
    await sender.send(deployment.on_treasury("faucet", oracle, ORACLE_BOND))
    await sender.send(deployment.on_token("approve", deployment.treasury, ORACLE_BOND))
    await sender.send(deployment.on_treasury("addBond", ORACLE_BOND))
    return deployment
