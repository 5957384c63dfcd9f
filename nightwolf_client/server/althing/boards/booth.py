"""The boards: their routes, and who may write to them."""

from typing import Annotated

from eth_utils.address import to_checksum_address
from pydantic import Field

from nightwolf_client.althing.post_reports import (
    REASON,
    Act,
    Moderators,
    Reports,
    SignedComplaint,
    SignedRuling,
)
from nightwolf_client.althing.posts import (
    Board,
    Excerpt,
    Excerpts,
    SignedWriting,
    ThreadPage,
    Threads,
)
from nightwolf_client.chain import signing
from nightwolf_client.chain.contracts import CONTRACTS
from nightwolf_client.chain.fields import Model
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.boards import moderation
from nightwolf_client.server.althing.boards.deeds import Deed
from nightwolf_client.server.althing.boards.reading import Reading
from nightwolf_client.server.althing.boards.tables import open_boards
from nightwolf_client.server.althing.boards.writing import write
from nightwolf_client.server.althing.booth import Booth, Grounds

_Number = Annotated[int, Field(gt=0, lt=2**63)]


class BoardsBooth(Booth):
    def __init__(self, grounds: Grounds) -> None:
        super().__init__(grounds)
        self._node, self._on = grounds.host.node, grounds.host.deployment
        self._engine = open_boards(grounds.home)
        self._reading = Reading(self._engine, grounds.index)
        self._add_reading_routes()
        self.routes.get("/boards/moderators")(self._moderators)
        self.routes.post("/boards/posts")(self._write)
        self.routes.post("/boards/reports")(self._report)
        self.routes.post("/boards/reports/open")(self._open_reports)
        self.routes.post("/boards/rulings")(self._obey)

    def close(self) -> None:
        self._engine.dispose()

    def _add_reading_routes(self) -> None:
        @self.routes.get("/boards")
        async def overview() -> Threads:
            return self._reading.overview()

        @self.routes.get("/boards/threads")
        async def threads(board: Board, before: _Number | None = None) -> Threads:
            return self._reading.board(board, before)

        @self.routes.get("/boards/posts/{post}")
        async def excerpt(post: _Number) -> Excerpt:
            return self._reading.excerpt(post)

        @self.routes.get("/boards/posts/{post}/thread")
        async def thread(post: _Number, page: _Number | None = None) -> ThreadPage:
            return self._reading.thread(post, page)

        @self.routes.get("/boards/search")
        async def search(
            q: str, board: Board | None = None, before: _Number | None = None
        ) -> Excerpts:
            return self._reading.search(q, board, before)

        @self.routes.get("/boards/hidden")
        async def hidden(before: _Number | None = None) -> Excerpts:
            return self._reading.hidden(before)

    # Members

    async def _write(self, signed: SignedWriting) -> Excerpt:
        signed.writing.check()
        digest = signed.writing.digest(self._on)
        deed = await self._deed("post", digest, signed.signature, signed.author)
        await self._node.call(self._on.on_identity("check", signed.author))
        with self._engine.begin() as db:
            post = write(db, signed, deed)
        return self._reading.excerpt(post)

    async def _report(self, signed: SignedComplaint) -> Model:
        REASON.check(signed.complaint.reason)
        digest = signing.typed_digest(signed.complaint.message(self._on))
        deed = await self._deed("report", digest, signed.signature, signed.reporter)
        await self._node.call(self._on.on_identity("check", signed.reporter))
        with self._engine.begin() as db:
            moderation.report(db, signed.complaint, deed)
        return Model()

    # Moderators

    async def _moderators(self) -> Moderators:
        offices = await self._node.calls(
            [self._on.on_treasury(o) for o in ("ORACLE", "DEVELOPERS")]
        )
        holders = await self._node.calls([CONTRACTS["Office"].at(o, "owner") for o in offices])
        with self._engine.connect() as db:
            return moderation.moderators(db, list(map(to_checksum_address, holders)))

    async def _open_reports(self, warrant: SignedRuling, before: _Number | None = None) -> Reports:
        await self._authorize(warrant)
        if warrant.ruling.act is not Act.READ:
            raise Refused("BadRequest")
        return self._reading.reports(before)

    async def _obey(self, signed: SignedRuling) -> Model:
        deed = await self._authorize(signed)
        with self._engine.begin() as db:
            moderation.obey(db, signed.ruling, deed)
        return Model()

    async def _authorize(self, signed: SignedRuling) -> Deed:
        digest = signing.typed_digest(signed.ruling.message(self._on))
        deed = await self._deed("ruling", digest, signed.signature, signed.moderator)
        if deed.time > signed.ruling.expiry:
            raise Refused("SignatureExpired")
        known = await self._moderators()
        if signed.ruling.act in (Act.APPOINT, Act.DISMISS) and deed.signer not in known.officers:
            raise Refused("NotAnOfficer")
        if deed.signer not in known:
            raise Refused("NotAModerator")
        return deed

    async def _deed(self, kind: str, digest: bytes, signature: bytes, signer: str) -> Deed:
        if signing.signer(digest, signature) != signer:
            raise Refused("NotSignedByWallet")
        return Deed(signer, digest, kind, await self._node.now())
