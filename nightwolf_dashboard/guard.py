"""Who may talk to the dashboard, by which routes, and which browser they are."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from nightwolf_dashboard.party import Party

HOST = "127.0.0.1"
_GUEST, _PARTY = "nightwolf_guest", "nightwolf_party"
_KEPT_FOR = 400 * 24 * 3600  # The longest that browsers allow. Each visit renews it.
_HEADERS = {
    "content-security-policy": (
        "img-src 'self' data:; font-src 'self' data:; media-src 'none'; frame-src 'self'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",
}
# Streamlit also has routes for metrics, uploads, media and logins, which the page does not use.
_ROUTES = re.compile(
    r"/(favicon\.png|_stcore/(stream|health|host-config)|(static|live|fonts|art)/[\w./-]+)?"
)


def guest_token(cookies: Mapping[str, str]) -> str | None:
    """The secret that stands for one browser."""
    token = cookies.get(_GUEST, "")
    return token if re.fullmatch(r"[0-9a-f]{64}", token) else None


class Guard:
    """Turns away other sites' pages and the uninvited, and gives each browser its cookie."""

    def __init__(self, app: ASGIApp, port: int, party: Party | None) -> None:
        self._app, self._party = app, party
        self._port = "" if port == 80 else f":{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        await app(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> ASGIApp:
        scope, host = request.scope, request.headers.get("host")
        # The socket says which door was used. A header could say anything.
        party = self._party if scope["server"][0] != HOST else None
        ours = party.host if party else HOST + self._port
        is_page = scope["type"] == "http" and scope["path"] == "/"
        if is_page and not party and host == f"localhost{self._port}":
            # Cookies go by name, so a second name for this page would be a second guest.
            return RedirectResponse(request.url.replace(netloc=ours))
        if host != ours or request.headers.get("origin") not in (None, f"http://{ours}"):
            return _refusal(scope, f"Open http://{ours}")
        if not _ROUTES.fullmatch(scope["path"]) or scope.get("method", "GET") != "GET":
            return _refusal(scope, "The page has no such route.")
        is_invited = party and is_page and party.admits(request.query_params.get("party", ""))
        if party and not is_invited and not party.admits(request.cookies.get(_PARTY, "")):
            return _refusal(scope, "This party is by invitation. Scan the host's QR code.")
        if not is_page:
            return self._app
        cookies = {_GUEST: guest_token(request.cookies) or secrets.token_hex(32)}
        cookies |= {_PARTY: party.secret} if party else {}
        if "party" in request.query_params:  # It need not stay in sight.
            return _with_cookies(
                RedirectResponse(request.url.remove_query_params("party")), cookies
            )
        return _with_cookies(self._app, cookies)


def _refusal(scope: Scope, reason: str) -> ASGIApp:
    return PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose(1008)


def _with_cookies(app: ASGIApp, cookies: Mapping[str, str]) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def amend(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                for name, value in cookies.items():
                    flags = f"Max-Age={_KEPT_FOR}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", f"{name}={value}; {flags}")
            await send(message)

        await app(scope, receive, amend)

    return respond
