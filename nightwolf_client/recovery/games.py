"""A wallet's games, lobbies and deposit."""

from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.chain.money import LobbyBooks, Pot, Stage
from nightwolf_client.chain.saga import Verdict
from nightwolf_client.chain.structs import Phase, Signature, struct
from nightwolf_client.evidence import omissions, read_record, read_saga
from nightwolf_client.keyring import Keyring
from nightwolf_client.record import Record
from nightwolf_client.recovery.errand import Errand
from nightwolf_client.tokens import format_tokens


class GamesErrand(Errand):
    async def run(self, keyring: Keyring) -> None:
        lobbies = {
            log.event.game
            for log in await self._node.logs(self._on.lobbies)
            if log.event.name in ("TokensPosted", "BondPosted")
            and log.event.values[0] == self._wallet.lower()
        }
        for game in sorted({*keyring.games, *lobbies, *await self._settled_games()}):
            await self.finish(game, keyring)
            await self._collect(await read_record(self._node, self._on, game), keyring)
        for lobby in sorted(lobbies):
            await self._leave(lobby)
        await self._empty_deposit()

    async def _settled_games(self) -> set[int]:
        """Those that name this wallet, and may owe it tokens whether or not its keys survive."""
        logs = await self._node.logs(self._on.nightwolf, topic=NIGHTWOLF.topic("GameSettled"))
        return {
            log.event.game
            for log in logs
            if self._wallet in struct(Verdict, *log.event.values).players
        }

    async def finish(self, game: int, keyring: Keyring) -> None:
        """Voids or finalizes a game if it can, and otherwise reports from when it can."""
        record = await read_record(self._node, self._on, game)
        verdict, send, on = record.verdict, self._purse.send, self._on
        if Phase.DEAL <= record.phase <= Phase.ENDED:
            await self._try(f"void game {game} for silence", send(on.on_game("voidSilent", game)))
        if record.phase is not Phase.SETTLED:
            return
        if await self._node.now() < record.deadline:
            saga = await read_saga(self._node, record)
            for receipted, evidence in omissions(record, saga, keyring.receipts(game))[:1]:
                proof = on.on_game("proveOmission", game, verdict, receipted.receipt, evidence)
                await self._try(f"void game {game} for leaving out your move", send(proof))
                return
        await self._try(f"pay out game {game}", send(on.on_game("finalize", game, verdict)))

    async def _collect(self, record: Record, keyring: Keyring) -> None:
        """From a game that was voided at the oracle's cost: the stakes, and a share of its bond."""
        if record.result is None or record.result.fault is None:
            return
        game, send, on = record.game, self._purse.send, self._on
        for log in await self._node.logs(on.treasury, game=game):
            if log.event.name == "PotGathered":
                refund = on.on_treasury("refund", game, *log.event.values)
                await self._try(f"put the stakes of game {game} back", send(refund))
        for keys in keyring.keys_among(record.roster):
            share = format_tokens(Pot(*await self._node.call(on.on_treasury("potOf", game))).share)
            digest = signing.typed_digest(messages.claim(on, game, self._wallet))
            signature = Signature.split(signing.sign(keys.seat_key, digest))
            seat = record.roster.index(keys.entry.seat_address)
            claim = on.on_treasury(
                "claim", game, record.packed_roster, seat, self._wallet, signature
            )
            await self._try(f"claim {share} of the oracle's bond for game {game}", send(claim))

    async def _leave(self, lobby: int) -> None:
        books = struct(LobbyBooks, await self._node.call(self._on.on_lobbies("lobbyOf", lobby)))
        errand = f"take back the unused tokens of lobby {lobby}"
        if books.stage is Stage.OPEN and await self._node.now() < books.expiry:
            await self._try(errand, self._purse.take_back(lobby))
        elif books.stage is not Stage.STARTED:
            refund = self._on.on_lobbies("refund", lobby, self._wallet)
            await self._try(errand, self._purse.send(refund))

    async def _empty_deposit(self) -> None:
        account = await self._purse.account()
        if account.noticed and account.due_at <= await self._node.now():
            due = format_tokens(min(account.noticed, account.deposit))
            await self._try(f"withdraw {due} from the deposit", self._purse.withdraw())
            account = await self._purse.account()
        amount = format_tokens(account.deposit)
        if account.free:
            await self._try(f"give notice for {amount}", self._purse.give_notice(account.deposit))
        if account.deposit:
            await self._try(f"withdraw {amount} from the deposit", self._purse.withdraw())
