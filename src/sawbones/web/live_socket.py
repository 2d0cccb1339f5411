"""The live view over a WebSocket.

A browser gives one server six connections in all, so pages that each held an event stream would
block one another. Sockets are not counted among the six.
"""

import asyncio
from contextlib import aclosing, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from sawbones.errors import Forbidden, Refusal
from sawbones.web.feed import Event
from sawbones.web.responses import refused
from sawbones.web.site import Site

PROTOCOL = "sawbones"
HEARTBEAT = "{}"


async def follow(site: Site, socket: WebSocket) -> None:
    """A page cannot give a socket a header, so the key comes as a second subprotocol."""
    key, campaign = ["", *socket.scope["subprotocols"]][-1], socket.path_params["campaign"]
    try:
        player, live = await site.admit(key, campaign), site.live(campaign)
        await live.refresh()
    except Refusal:
        reason = Forbidden("This campaign cannot be followed. Ask for its view to learn why.")
        await socket.send_denial_response(refused(reason))
        return
    await socket.accept(PROTOCOL)
    last = socket.query_params.get("last-event-id", "")

    async def send() -> None:
        with suppress(WebSocketDisconnect):
            async with aclosing(live.watch(key, player, last, lambda: site.closing)) as batches:
                async for batch in batches:
                    for message in [*map(_message, batch)] or [HEARTBEAT]:
                        await socket.send_text(message)
            await socket.close()

    sending = asyncio.create_task(send())
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()


def _message(event: Event) -> str:
    """A socket's messages have no ids of their own, so the view gains the field `event`."""
    return f'{{"event":"{event.id}",{event.view.decode().removeprefix("{")}'
