"""One wallet in one tab: getting it unlocked and on the right chain, and then its signature."""

import json
import re
from dataclasses import dataclass
from typing import Any

from eth_account import Account
from eth_account.messages import encode_typed_data
from eth_keys.exceptions import BadSignature
from eth_utils.address import is_hex_address, to_checksum_address

from nightwolf_client import Deployment, NightwolfError
from nightwolf_dashboard.wallets.tab import DECLINED, Tab, WalletError

NOT_ITS_SIGNATURE = (
    "That is not this account's own signature. Contract accounts cannot play: choose a plain one."
)


def short(address: str) -> str:
    return f"{address[:6]}…{address[-4:]}"


def first_account(accounts: object) -> str | None:
    """A wallet lists its chosen account first, and none while it is locked."""
    match accounts:
        case [str(chosen), *_] if is_hex_address(chosen):
            return to_checksum_address(chosen)
    return None


@dataclass(frozen=True)
class Provider:
    tab: Tab
    name: str
    """Its reverse domain name (EIP-6963)."""
    deployment: Deployment
    rpc: str

    async def unlock(self) -> str:
        """The chosen account. Only a locked or unconnected wallet prompts for this."""
        for method in ("eth_accounts", "eth_requestAccounts"):
            if account := first_account(await self._call(method)):
                return account
        raise NightwolfError("Your wallet is locked, or has no account. Unlock it, and try again.")

    async def switch_chain(self) -> None:
        """Wallets refuse typed data for any chain but the one that they are on."""
        if await self._is_on_chain():
            return
        chain = {"chainId": hex(self.deployment.chain_id)}
        try:
            await self._call("wallet_switchEthereumChain", chain)
        except WalletError as error:
            # Wallets differ in their code for an unknown chain. Only the local one is ours to add.
            if error.code != DECLINED and self.deployment.is_local:
                ether = {"name": "Ether", "symbol": "ETH", "decimals": 18}
                ours = {"chainName": "Nightwolf local", "nativeCurrency": ether}
                await self._call("wallet_addEthereumChain", chain | ours | {"rpcUrls": [self.rpc]})
                await self._call("wallet_switchEthereumChain", chain)
        if not await self._is_on_chain():
            raise NightwolfError(
                "Your wallet is on another network. "
                f"Switch it to chain {self.deployment.chain_id}, and try again."
            )

    async def sign_text(self, account: str, text: str) -> str:
        return str(await self._call("personal_sign", f"0x{text.encode().hex()}", account))

    async def sign_typed_data(self, account: str, message: dict[str, Any]) -> bytes:
        # JavaScript would round a number of wei.
        fields = {k: str(v) if type(v) is int else v for k, v in message["message"].items()}
        shown = json.dumps(message | {"message": fields})
        signature = str(await self._call("eth_signTypedData_v4", account, shown))
        if _signer(message, signature) != account:
            raise NightwolfError(NOT_ITS_SIGNATURE)
        return bytes.fromhex(signature[2:])

    async def _is_on_chain(self) -> bool:
        chain = self.deployment.chain_id
        return str(await self._call("eth_chainId")).lower() in (hex(chain), str(chain))

    async def _call(self, method: str, *params: object) -> Any:
        return await self.tab.call(self.name, method, *params)


def _signer(message: dict[str, Any], signature: str) -> str | None:
    if not re.fullmatch("0x[0-9a-fA-F]{130}", signature):
        return None
    try:
        return str(
            Account.recover_message(encode_typed_data(full_message=message), None, signature)
        )
    except (ValueError, BadSignature):
        return None
