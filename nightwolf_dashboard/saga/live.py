"""The saga's WebSocket."""

from starlette.websockets import WebSocket

from nightwolf_dashboard.guests import Visit


async def live_saga(visit: Visit, socket: WebSocket) -> None:
    async with visit() as player:
        record = await player.record(socket.path_params["game"])
        await socket.send_json({"scene": {"title": f"Game {record.game}"}})
