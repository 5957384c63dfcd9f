"""Where the contracts are."""

from nightwolf_client.chain.fields import Address, Model

LOCAL_CHAIN_ID = 31_337
DEFAULT_DAILY_CAP = 1_000
"""Standard games in one day (M1)."""


class Deployment(Model):
    chain_id: int
    nightwolf: Address
    profiles: Address
    token: Address
    developers: Address
    early_end: bool

    @property
    def is_local(self) -> bool:
        return self.chain_id == LOCAL_CHAIN_ID
