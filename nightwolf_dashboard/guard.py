"""Who may talk to the dashboard, and which guest they are."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HOST = "127.0.0.1"
_COOKIE = "nightwolf_guest"
_KEPT_FOR = 400 * 24 * 3600  # The longest that browsers allow. Each visit renews it.
_POLICY = "img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'"


def guest_token(cookies: Mapping[str, str]) -> str | None:
    """The secret that stands for one browser."""
    token = cookies.get(_COOKIE, "")
    return token if re.fullmatch(r"[0-9a-f]{64}", token) else None


class Guard:
    """Turns away other sites' pages, and gives each browser a guest cookie."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._port = "" if port == 80 else f":{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        host, ours = request.headers.get("host"), HOST + self._port
        is_http, path = scope["type"] == "http", scope["path"]
        is_ours = host == ours and request.headers.get("origin") in (None, f"http://{ours}")

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                token = guest_token(request.cookies) or secrets.token_hex(32)
                headers = MutableHeaders(scope=message)
                headers.append(
                    "set-cookie",
                    f"{_COOKIE}={token}; Max-Age={_KEPT_FOR}; Path=/; HttpOnly; SameSite=Lax",
                )
                headers["content-security-policy"] = _POLICY
            await send(message)

        if is_http and host == f"localhost{self._port}":
            # Cookies go by name, so a second name for this page would be a second guest.
            await RedirectResponse(request.url.replace(netloc=ours))(scope, receive, send)
        elif is_ours and not path.startswith("/_stcore/metrics"):
            await self._app(scope, receive, send_with_cookie if path == "/" else send)
        else:
            refusal = (
                PlainTextResponse(f"Open http://{ours}", 403) if is_http else WebSocketClose(1008)
            )
            await refusal(scope, receive, send)
