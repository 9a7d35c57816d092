"""usage: python3 bot.py [URL] [DROPS]

Drops balls one by one and watches each fall, across restarts of the server.
Needs the websockets and zstandard packages.
"""

import asyncio
import json
import sys
from typing import Any

import snapshots
import websockets

HELLO = {"type": "hello", "protocol": 1, "name": "Python bot", "events": "mine"}
FINAL_CLOSE_CODES = {4000, 4001}
PASSING_ERRORS = {"unavailable", "timeout", "server_full", "rate_limited"}


class Bot:
    def __init__(self, drops: int) -> None:
        self.drops_left = drops
        self.hello: dict[str, Any] = dict(HELLO)
        self.acked = ""
        self.player = 0
        self.peg_hits = 0
        self.zones: dict[int, snapshots.Zone] = {}

    @property
    def drop_id(self) -> str:
        """The same until the ball lands, so that sending a drop again drops no second ball."""
        return f"drop-{self.drops_left}"

    async def play(self, socket: Any) -> None:
        await socket.send(json.dumps(self.hello))
        while self.drops_left:
            data = await socket.recv()
            if isinstance(data, bytes):
                self.watch(data)
            elif await self.wants_to_drop(json.loads(data)) and self.drops_left:
                await socket.send(json.dumps({"type": "drop", "id": self.drop_id}))

    def watch(self, snapshot: bytes) -> None:
        snapshots.decode(snapshot, self.zones)
        for zone in self.zones.values():
            if any(ball.player == self.player for ball in zone.balls):
                self.peg_hits += len(zone.peg_hits)

    async def wants_to_drop(self, message: dict[str, Any]) -> bool:
        match message:
            case {"type": "welcome", "token": token, "world": world, "seq": seq}:
                self.player = message["player"]["id"]
                self.hello = {"since": seq, "world": world, **self.hello, "token": token}
                return self.acked != self.drop_id
            case {"type": "ack", "id": acked}:
                self.acked = acked
            case {"type": "events", "events": [{"kind": "landed"} as landed]}:
                self.hello["since"] = landed["seq"]
                result = "ball {ball}: slot {slot}, {points} points".format_map(landed)
                print(f"{result}, {self.peg_hits} peg hits seen", flush=True)
                self.drops_left -= 1
                self.peg_hits = 0
                return True
            case {"type": "error", "code": code} if code in PASSING_ERRORS:
                await asyncio.sleep(1)
                return message.get("id") == self.drop_id
            case {"type": "error"}:
                sys.exit(message["message"])
        return False


async def main(url: str = "http://127.0.0.1:8080/", drops: str = "3") -> None:
    bot = Bot(int(drops))
    socket_url = url.replace("http", "ws", 1).rstrip("/") + "/ws"
    while bot.drops_left:
        try:
            # With no bound on its queue, closing does not wait behind unread snapshots.
            async with websockets.connect(socket_url, max_size=None, max_queue=None) as socket:
                await bot.play(socket)
        except (OSError, asyncio.TimeoutError, websockets.WebSocketException) as error:
            close = getattr(error, "rcvd", None)
            if close and close.code in FINAL_CLOSE_CODES:
                sys.exit(str(error))
            print(f"trying again: {error}", file=sys.stderr)
            await asyncio.sleep(0.5)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
