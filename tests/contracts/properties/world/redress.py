"""What players do for themselves, with no oracle: void, claim, and get their tokens out."""

from nightwolf_client.chain.money import Stage
from nightwolf_client.chain.structs import Phase
from tests.contracts.bank import DAY, HOUR, MINUTE
from tests.contracts.properties.world import justice
from tests.contracts.properties.world.chain import refused
from tests.contracts.properties.world.match import Conduct
from tests.contracts.sending import next_timestamp, read

GRACE = 10 * MINUTE


def cry_silence(world, match):
    """It must void the game just when the oracle is ten minutes late. Returns whether it did."""
    phase, _, deadline, _ = read(world.game, "status", match.table.id)
    if phase >= Phase.SETTLED or next_timestamp() < deadline + GRACE:
        with refused("WrongPhase" if phase >= Phase.SETTLED else "TooEarly"):
            match.table.submit("voidSilent")
        return False
    world.spent.append(match.table.submit("voidSilent"))
    world.ledger.pots[match.table.id].is_forfeit = True
    return True


def void_the_overdue(world):
    for match in world.matches:
        if match.table.record.phase is not Phase.FINALIZED and cry_silence(world, match):
            assert match.conduct is not Conduct.HONEST, "Live 3: an honest oracle was voided."
            world.seen["forfeit by silence"] += 1


def collect(world, match, seats):
    """From a forfeit game: what it had gathered, and these seats' shares of the bond."""
    table, pot = match.table, world.ledger.pots[match.table.id]
    if pot.is_forfeit and pot.charges:
        charges = list(pot.charges), list(pot.charges.values())
        world.spent.append(world.bank.submit("refund", table.id, *charges))
        world.ledger.refund_pot(table.id)
        world.seen["pot refunded"] += 1
    if not (pot.is_forfeit and pot.share):
        with refused("NothingToClaim"):
            table.claim(0, world.anyone)
        return
    for seat in sorted(set(seats) - pot.claimed):
        world.spent.append(table.claim(seat, table.wallets[seat]))
        world.ledger.claim(table.id, seat, table.wallets[seat].address)
        world.seen["claim"] += 1


def empty_closed_lobbies(world):
    for lobby in world.lobby_of.values():
        if (creditors := world.creditors(lobby)) and lobby.books.stage is Stage.CLOSED:
            world.seen["expiry"] += lobby.id not in {*world.ledger.pots, *world.cancelled}
            for wallet in creditors:
                world.refund(lobby, wallet)


def wind_up(world):
    """The oracle is gone for good. Nothing here is sent by it, or needs its secrets."""
    world.chain.skip_to(next_timestamp() + 7 * DAY)
    for match in world.matches:
        phase = match.table.record.phase
        if phase is Phase.SETTLED:
            match.finalize()
        elif phase is not Phase.FINALIZED:
            assert cry_silence(world, match)
        world.seen[f"abandoned in {phase.name.lower()}"] += 1
        collect(world, match, range(len(match.table.wallets)))
    empty_closed_lobbies(world)

    savers = [wallet for wallet in world.wallets if world.ledger.deposits[wallet.address]]
    for wallet in savers:
        world.give_notice(wallet, world.ledger.deposits[wallet.address])
    for wallet in world.everyone:
        justice.resign(world, wallet)
    justice.sit(world)
    world.chain.skip_to(next_timestamp() + DAY + HOUR)
    for tourney in world.tourneys:
        tourney.refund_if_cancelled()
    for wallet in world.everyone:
        justice.return_stake(world, wallet)
    for wallet in savers:
        world.withdraw(wallet)
