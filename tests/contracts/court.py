"""The Court, a line for each thing that a juror or a party does."""

import secrets

from nightwolf_client.chain import court
from nightwolf_client.chain.court import RELIEFS, STAKE, CaseBooks, Juror, Plea
from nightwolf_client.chain.structs import Opening, struct, to_bits
from tests.contracts import sending
from tests.contracts.bank import TOKEN
from tests.contracts.sending import read, send, signed

PLEA = Plea("They voted as one, and never spoke.")


class Bench:
    def __init__(self, *, contract, deployment, bank, anyone):
        self.contract, self.deployment, self.bank, self._anyone = contract, deployment, bank, anyone
        self.wallets = {}
        """All who have ever enlisted, by address."""

    def submit(self, function, *arguments):
        return send(self.contract, function, *arguments, sender=self._anyone)

    def juror(self, wallet):
        return Juror(*read(self.contract, "jurorOf", wallet))

    def staking(self, wallet):
        """For what the wallet's stake lacks, new from the faucet."""
        owed = STAKE - self.juror(wallet).stake
        return self.bank.payment(wallet, self.contract, owed, court.ENLISTING)

    def enlist(self, *wallets):
        """The next transaction comes in a later second."""
        for wallet in wallets:
            receipt = self.submit("enlist", self.staking(wallet))
            self.wallets[wallet.address] = wallet
        sending.set_next_timestamp(max(receipt.timestamp + 1, sending.next_timestamp()))
        return receipt

    def resigning(self, wallet):
        return signed(wallet, court.resign(self.deployment, read(self.contract, "nonces", wallet)))

    def resign(self, wallet):
        return self.submit("resign", wallet, self.resigning(wallet))

    def file(self, table, seat, accused, plea=PLEA):
        return Case(self, table, seat).file(accused, plea)


class Case:
    """Jurors go by their places in the jury, 0 to 4."""

    def __init__(self, bench, table, seat):
        self.bench, self.table, self.seat, self._openings = bench, table, seat, {}

    def submit(self, function, *arguments):
        return self.bench.submit(function, self.table.id, self.seat, *arguments)

    @property
    def books(self):
        """As the next transaction would find them."""
        sending.mine()
        return struct(CaseBooks, read(self.bench.contract, "caseOf", self.table.id, self.seat))

    def bond(self, accused, plea=PLEA, *, payer=None):
        purpose = court.filing_purpose(self.table.id, to_bits(accused), plea)
        payer = payer or self.table.wallets[self.seat]
        return self.bench.bank.payment(payer, self.bench.contract, TOKEN, purpose)

    def file(self, accused, plea=PLEA, *, bond=None, verdict=None):
        bond, verdict = bond or self.bond(accused, plea), verdict or self.table.record.verdict
        self.filing = self.submit("file", verdict, to_bits(accused), plea, bond)
        [(*_, self.pool)] = self.filing.emitted("CaseFiled")
        self.accused = set(accused)
        return self

    def reply(self, seat, plea=PLEA, *, signed_plea=None, signer=None, verdict=None):
        message = court.reply(self.bench.deployment, self.table.id, self.seat, signed_plea or plea)
        signature = signed(signer or self.table.wallets[seat], message)
        return self.submit("reply", verdict or self.table.record.verdict, seat, plea, signature)

    def draw(self):
        self.drawing = self.submit("draw", self.pool)
        [(_, _, drawn, self.deadline)] = self.drawing.emitted("JuryDrawn")
        self.jurors = [self.bench.wallets[address] for address in drawn]
        return self

    def ballot(self, juror, choice, number=0, *, signer=None):
        opening = self._openings[juror] = Opening(juror, choice, secrets.token_bytes(32))
        sealed = court.commitment(opening)
        message = court.ballot(self.bench.deployment, self.table.id, self.seat, number, sealed)
        return juror, number, sealed, signed(signer or self.jurors[juror], message)

    def opening(self, juror):
        return self._openings[juror]

    def seal(self, juror, percent, number=0):
        return self.submit("postBallot", self.ballot(juror, RELIEFS.index(percent), number))

    def open(self, juror):
        return self.submit("openBallot", self.opening(juror))

    def hear(self, *percents):
        """The first jurors vote so, and the rest let the time run out."""
        for juror, percent in enumerate(percents):
            self.seal(juror, percent)
        if len(percents) < 5:
            sending.set_next_timestamp(self.deadline)
        for juror in range(len(percents)):
            self.open(juror)
        return self

    def close(self):
        return self.submit("close", self.table.record.verdict)
