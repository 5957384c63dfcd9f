"""Jurors and cases, entered in the ledger."""

from nightwolf_client.chain.court import RELIEFS, Stage
from nightwolf_client.chain.structs import Phase
from tests.contracts.bank import TOKEN
from tests.contracts.properties.world.chain import refused
from tests.contracts.properties.world.ledger import Suit
from tests.contracts.sending import next_timestamp


def enlist(world, wallet):
    ledger, address = world.ledger, wallet.address
    must_wait = ledger.stakes[address] == 5 * TOKEN and (
        world.bench.juror(wallet).free_at >= next_timestamp()
    )
    if address not in ledger.serving and not must_wait:
        world.spent.append(world.bench.enlist(wallet))
        ledger.from_faucet += 5 * TOKEN - ledger.stakes[address]
        ledger.stakes[address] = 5 * TOKEN
        ledger.serving.add(address)


def resign(world, wallet):
    if wallet.address in world.ledger.serving:
        world.spent.append(world.bench.resign(wallet))
        world.ledger.serving.remove(wallet.address)


def return_stake(world, wallet):
    if stake := world.ledger.stakes.pop(wallet.address, 0):
        world.spent.append(world.bench.submit("returnStake", wallet))
        world.ledger.balances[wallet.address] += stake
        world.seen["juror's stake returned"] += 1


def file(world, table, lot, plaintiff, accused, eligible):
    """Most cases get their jury at once, and most jurors seal a vote."""
    case = world.bench.file(table, plaintiff, accused)
    awards = [world.award_address[wallet.address] for wallet in table.wallets]
    wronged = [awards[seat] for seat in sorted(eligible - accused or {plaintiff})]
    suit = Suit(table.wallets[plaintiff].address, {seat: awards[seat] for seat in accused}, wronged)
    world.ledger.suits[table.id, plaintiff] = suit
    world.ledger.from_faucet += TOKEN
    world.cases.append(case)
    world.spent.append(case.filing)
    if case.books.stage is not Stage.DRAWING or lot.random() < 0.1:
        return
    world.spent.append(case.draw().drawing)
    assert not {*case.jurors} & {*table.wallets}
    assert {juror.address for juror in case.jurors} <= world.ledger.serving
    suit.jurors = {juror.address: world.award_address[juror.address] for juror in case.jurors}
    for juror in lot.sample(range(5), lot.choice((5, 5, 5, 4, 2))):
        suit.sealed[juror] = lot.choice(RELIEFS)
        world.spent.append(case.seal(juror, suit.sealed[juror]))
    _open(world, case, lot)


def sit(world, lot=None):
    """Each case goes as far as it can. With no `lot`, the jurors have gone home."""
    for case in world.cases:
        if (key := (case.table.id, case.seat)) not in world.ledger.suits:
            continue
        if lot:
            _open(world, case, lot)
        is_heard = case.books.stage is Stage.HEARD
        if not is_heard or case.table.record.phase is not Phase.FINALIZED:
            with refused("GameNotFinal" if is_heard else "WrongCaseStage"):
                case.close()
            continue
        world.spent.append(closing := case.close())
        has_frozen, verdict = bool(world.ledger.suits[key].frozen), world.ledger.close(*key)
        is_void = world.ledger.pots[case.table.id].is_forfeit
        world.seen["case voided" if is_void else "case lapsed"] += verdict is None
        world.seen["relief"] += bool(verdict and has_frozen)
        world.seen["juror fined"] += len(closing.emitted("JurorFined"))


def _open(world, case, lot):
    suit = world.ledger.suits[case.table.id, case.seat]
    for juror in sorted(suit.sealed.keys() - suit.opened.keys()):
        if lot.random() < 0.9 and case.books.stage is Stage.OPENING:
            world.spent.append(case.open(juror))
            suit.opened[juror] = suit.sealed[juror]
