"""Attempts on other people's tokens. Each must be refused, and so change nothing."""

import copy
from dataclasses import replace

from nightwolf_client.chain import messages
from nightwolf_client.chain.saga import Outcome, Verdict
from nightwolf_client.chain.structs import ZERO, Mode, Phase, Roles
from nightwolf_client.record import Record
from nightwolf_client.server.oracle import Oracle
from tests.contracts.bank import NEVER, TOKEN
from tests.contracts.properties.world.chain import refused
from tests.contracts.sending import read, send, signed


def sign_for_another(world, thief, victim):
    bank, amount = world.bank, world.ledger.deposits[victim.address]
    notice = messages.notice(
        world.deployment, amount, read(world.treasury, "nonces", victim), NEVER
    )
    with refused("NotSignedByWallet"):
        bank.submit("giveNotice", victim, amount, NEVER, signed(thief, notice))
    with refused("ERC2612InvalidSigner"):
        bank.submit("deposit", victim, 1, NEVER, bank.permit(thief, 1))
    for lobby in world.open_lobbies():
        with refused("NotSignedByWallet"):
            lobby.submit("takeBack", victim, lobby.taking_back(thief))
        with refused("WrongStage"):
            lobby.refund(victim)
        if thief is not lobby.host:
            with refused("NotTheHost"):
                lobby.cancel(signer=thief)


def abuse_office(world, holder, game):
    """Neither the oracle nor the developers can do what the game contract alone may."""
    players = [wallet.address for wallet in world.wallets]
    verdict = Verdict(Outcome.TRUCE, Mode.STAKED, TOKEN, Roles(), 0, 0, players, 1, 1, 0, ZERO)
    for contract, *call in [
        (world.treasury, "gather", game, verdict),
        (world.treasury, "pay", game, verdict, 0),
        (world.treasury, "forfeit", game, b"\1" * 32),
        (world.lobbies, "spend", game, verdict),
        (world.lobbies, "release", game),
        (world.tournaments, "spend", game, verdict),
        (world.tournaments, "release", game),
    ]:
        with refused("NotTheGame"):
            send(contract, *call, sender=holder)
    with refused("NotTheCourt"):
        send(world.treasury, "freeze", game, 1, sender=holder)
    with refused("NotTheTreasury"):
        send(world.court, "hold", game, TOKEN, sender=holder)
    with refused("NotTheTreasury"):
        send(world.token, "mint", holder, 1, sender=holder)
    with refused("BondTooSmall" if holder is world.oracle else "NotTheOracle"):
        send(world.treasury, "removeBond", world.ledger.bond + 1, sender=holder)


def reuse_tickets(world, match):
    """The oracle plays a second game with a table's tickets, and with none of its players."""
    twin = copy.copy(match.table)
    twin.id, twin.record, twin._sender = world.next_id, Record(world.next_id), world.oracle
    twin.oracle = Oracle(replace(match.table.oracle._game, id=twin.id), twin.record)
    with world.undone():
        world.add_bond(13 * match.table.record.stake + 1)
        twin.until(Phase.ENDED)
        with refused("BadSignature"):
            twin.settle()
