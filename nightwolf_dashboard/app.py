"""The dashboard's web server: Streamlit's own routes, the live ones, and safe settings."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
import uvicorn
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from streamlit.web.bootstrap import load_config_options

from nightwolf_dashboard.components import STATIC
from nightwolf_dashboard.guard import HOST, Guard
from nightwolf_dashboard.lobby.live import live_lobby
from nightwolf_dashboard.page import show_page
from nightwolf_dashboard.party import Party
from nightwolf_dashboard.queue.live import live_queue
from nightwolf_dashboard.saga.live import live_saga
from nightwolf_dashboard.sockets import converse
from nightwolf_dashboard.table.live import live_table
from nightwolf_dashboard.visits import Visitors
from nightwolf_dashboard.wallets.live import live_wallet

_LARGEST_FRAME = 8 * 1024 * 1024
"""A form must be able to send far too long a text, or it could not be told so."""
_CONVERSATIONS = {
    "/live/{game:int}": live_table,
    "/live/saga/{game:int}": live_saga,
    "/live/lobby/{invitation}": live_lobby,
    "/live/queue": live_queue,
    "/live/wallet": live_wallet,
}
_SETTINGS = {
    "server.address": HOST,
    "server.headless": True,
    "server.fileWatcherType": "none",
    "server.enableAgentApi": False,
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.postScriptGC": False,
    "theme.base": "dark",
    "theme.backgroundColor": "#0b0d13",
    "theme.secondaryBackgroundColor": "#171b27",
    "theme.textColor": "#eadfc8",
    "theme.primaryColor": "#b8601a",
    "theme.borderColor": "#524a3a",
    "theme.font": "Alegreya, serif",
    "theme.headingFont": "Uncial Antiqua, serif",
    "theme.baseFontSize": 18,
}


def serve(server: str, port: int, folder: Path, party: Party | None) -> None:
    visitors = Visitors(server, folder, party)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        visitors.loop = asyncio.get_running_loop()
        yield

    load_config_options(_SETTINGS | {"server.port": port})
    sockets = [
        WebSocketRoute(path, partial(converse, visitors, conversation))
        for path, conversation in _CONVERSATIONS.items()
    ]
    files = [
        Mount(f"/{each}", StaticFiles(directory=STATIC / each, check_dir=False))
        for each in ("fonts", "art")
    ]
    app = st.App(partial(show_page, visitors), lifespan=lifespan, routes=[*sockets, *files])
    # Streamlit's own runner listens on one address or on all of them, and a party needs two.
    config = uvicorn.Config(
        Guard(app, port, party),
        ws_max_size=_LARGEST_FRAME,
        ws_per_message_deflate=False,  # Or a frame's size would depend on its secrets.
        proxy_headers=False,
        log_level="warning",
        timeout_graceful_shutdown=1,
    )
    addresses = [HOST, party.address] if party else [HOST]
    uvicorn.Server(config).run([_listen(address, port) for address in addresses])


def _listen(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Small frames must not wait.
    return listener
