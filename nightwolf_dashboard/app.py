"""The dashboard's web server: Streamlit's own routes, the two live ones, and safe settings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from nightwolf_dashboard.guard import HOST, Guard
from nightwolf_dashboard.guests import Guests
from nightwolf_dashboard.lobby.live import live_lobby
from nightwolf_dashboard.page import STATIC, show_page
from nightwolf_dashboard.saga.live import live_saga
from nightwolf_dashboard.sockets import converse
from nightwolf_dashboard.table.live import live_table

_SETTINGS = {
    "server.address": HOST,
    "server.headless": True,
    "server.fileWatcherType": "none",
    "server.maxMessageSize": 1,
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


def serve(server: str, port: int, folder: Path) -> None:
    guests = Guests(server, folder)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        guests.loop = asyncio.get_running_loop()
        yield

    app = st.App(
        partial(show_page, guests),
        lifespan=lifespan,
        middleware=[Middleware(Guard, port=port)],
        routes=[
            WebSocketRoute("/live/{game:int}", partial(converse, guests, live_table)),
            WebSocketRoute("/live/lobby/{invitation}", partial(converse, guests, live_lobby)),
            WebSocketRoute("/live/saga/{game:int}", partial(converse, guests, live_saga)),
            Mount("/fonts", StaticFiles(directory=STATIC / "fonts", check_dir=False)),
        ],
    )
    app.run(config=_SETTINGS | {"server.port": port})
