"""The token and the Treasury, a line for each thing that a player or the operator does."""

import secrets

from nightwolf_client.chain import messages
from nightwolf_client.chain.money import Account, Payment, Pot
from tests.contracts.sending import read, send, signed

TOKEN = 10**18
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
NEVER = 2**62
"""An expiry."""


class Bank:
    """Players sign, and `anyone` sends: no wallet here has any ETH."""

    def __init__(self, *, treasury, token, profiles, deployment, anyone):
        self.treasury, self.token, self._profiles = treasury, token, profiles
        self._deployment, self._anyone = deployment, anyone

    def submit(self, function, *arguments):
        return send(self.treasury, function, *arguments, sender=self._anyone)

    def fund(self, holder, amount):
        return self.submit("faucet", holder, amount)

    def permit(self, wallet, amount, expiry=NEVER):
        nonce = read(self.token, "nonces", wallet)
        message = messages.permit(self._deployment, wallet.address, amount, nonce, expiry)
        return signed(wallet, message)

    def payment(self, wallet, to, amount, purpose, expiry=NEVER):
        """A wallet's authorization, for tokens that are new from the faucet."""
        self.fund(wallet, amount)
        salt = secrets.token_bytes(32)
        message = messages.payment(
            self._deployment, wallet.address, to.address, amount, expiry, purpose=purpose, salt=salt
        )
        return Payment(wallet.address, expiry, salt, signed(wallet, message))

    def deposit(self, wallet, amount):
        """New tokens from the faucet, deposited by permit."""
        self.fund(wallet, amount)
        return self.submit("deposit", wallet, amount, NEVER, self.permit(wallet, amount))

    def notice(self, wallet, amount, expiry=NEVER):
        nonce = read(self.treasury, "nonces", wallet)
        return signed(wallet, messages.notice(self._deployment, amount, nonce, expiry))

    def give_notice(self, wallet, amount):
        return self.submit("giveNotice", wallet, amount, NEVER, self.notice(wallet, amount))

    def withdraw(self, wallet):
        return self.submit("withdraw", wallet)

    def add_bond(self, amount):
        """New tokens from the faucet, added to the oracle's bond."""
        self.fund(self._anyone, amount)
        send(self.token, "approve", self.treasury, amount, sender=self._anyone)
        return self.submit("addBond", amount)

    # The books

    @property
    def bond(self):
        """The part that no game has locked."""
        return read(self.treasury, "bond")

    @property
    def supply(self):
        return read(self.token, "totalSupply")

    def balance(self, holder):
        return read(self.token, "balanceOf", holder)

    def account(self, wallet):
        return Account(*read(self.treasury, "accountOf", wallet))

    def deposits(self, wallets):
        return [self.account(wallet).deposit for wallet in wallets]

    def pot(self, game):
        return Pot(*read(self.treasury, "potOf", game))

    def awards(self, wallets):
        """The wei at each seat's award address, where there is any."""
        addresses = (read(self._profiles, "awardAddressOf", wallet) for wallet in wallets)
        return {seat: wei for seat, wei in enumerate(map(self.balance, addresses)) if wei}
