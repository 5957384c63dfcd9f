"""A Friendly's lobby on chain, with no server."""

from nightwolf_client.chain import messages, rules
from nightwolf_client.chain.money import LobbyBooks
from nightwolf_client.chain.structs import struct
from nightwolf_client.invitations import HostWord
from tests.contracts.bank import NEVER, TOKEN
from tests.contracts.sending import read, send, signed


def house(**changes):
    """The Standard rules for a table of seven, with early end and with these changes."""
    return rules.standard()._replace(**{"seats": 7, "early_end": True} | changes)


class Lobby:
    def __init__(self, *, contract, deployment, bank, host, house_rules, oracle, anyone, game=1):
        self.contract, self.id, self.host, self.rules = contract, game, host, house_rules
        self._deployment, self._bank, self._anyone = deployment, bank, anyone
        self.creation = send(contract, "create", game, host, house_rules, sender=oracle)
        self.terms = self.books.terms

    @property
    def books(self):
        return struct(LobbyBooks, read(self.contract, "lobbyOf", self.id))

    def submit(self, function, *arguments):
        return send(self.contract, function, self.id, *arguments, sender=self._anyone)

    def payment(self, wallet, amount, *, is_bond=False, expiry=NEVER):
        purpose = messages.lobby_purpose(self.terms, is_bond=is_bond)
        return self._bank.payment(wallet, self.contract, amount, purpose, expiry)

    def post(self, wallet, amount):
        return self.submit("post", amount, self.payment(wallet, amount))

    def post_bond(self, wallet):
        return self.submit("postBond", self.payment(wallet, TOKEN, is_bond=True))

    def taking_back(self, wallet):
        nonce = read(self.contract, "nonces", wallet)
        return signed(wallet, messages.take_back(self._deployment, self.id, nonce))

    def take_back(self, wallet):
        return self.submit("takeBack", wallet, self.taking_back(wallet))

    def cancel(self, signer=None):
        message = messages.cancel(self._deployment, self.id)
        return self.submit("cancel", signed(signer or self.host, message))

    def refund(self, wallet):
        return self.submit("refund", wallet)

    def word(self, wallets, *, signer=None, expiry=NEVER):
        """The host's word that the game starts with these players."""
        players = tuple(wallet.address for wallet in wallets)
        message = messages.start(self._deployment, self.id, self.terms, players, expiry)
        signature = b"".join(signed(signer or self.host, message))
        return HostWord(players=players, expiry=expiry, signature=signature)
