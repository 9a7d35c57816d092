"""Network cases, seen by a client that shares no code with the server: python3-websockets.

Usage: network_cases.py CASE URL HOST_TOKEN SERVER_PID
"""

import asyncio
import json
import os
import signal
import socket
import sys
from urllib.parse import urlsplit

import websockets

CASE, URL, HOST_TOKEN, SERVER_PID = sys.argv[1:]
opened = []


async def connect(receive_buffer=None):
    address = urlsplit(URL)
    raw = socket.socket()
    if receive_buffer:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    raw.connect((address.hostname, address.port))
    ws = await websockets.connect(URL, sock=raw, max_size=None, ping_interval=None)
    opened.append(ws)
    return ws


async def expect(ws, kind):
    while True:
        message = await ws.recv()
        if isinstance(message, str) and (parsed := json.loads(message))["type"] == kind:
            return parsed


async def send(ws, **message):
    await ws.send(json.dumps(message, ensure_ascii=False))


async def join(receive_buffer=None, **hello):
    ws = await connect(receive_buffer)
    await send(ws, type="hello", protocol=1, **hello)
    return ws, await expect(ws, "welcome")


async def landings(ws, count):
    events = []
    while len(events) < count:
        events += (await expect(ws, "events"))["events"]
    return events


async def close_code(ws):
    try:
        while True:
            await ws.recv()
    except websockets.ConnectionClosed:
        return ws.close_code


async def slow_reader():
    stalled, _ = await join(receive_buffer=2048, snapshots="json")
    stalled.transport.pause_reading()
    others = [(await join())[0] for _ in range(19)]
    watching = asyncio.gather(*(landings(ws, 50) for ws in others))
    player, _ = await join(snapshots="none", events="none")
    await send(player, type="drop", id="all", count=50)
    balls = (await expect(player, "ack"))["balls"]

    seen = await watching
    assert sorted(event["ball"] for event in seen[0]) == balls
    assert all(events == seen[0] for events in seen)
    if os.environ.get("BALLWORLD_LONG_TESTS") == "1":
        await asyncio.sleep(30)

    stalled.transport.resume_reading()
    events, ticks = [], []
    while len(events) < 50 or ticks[-1] < events[-1]["tick"]:
        message = json.loads(await stalled.recv())
        events += message.get("events", [])
        ticks += [message["tick"]] if message["type"] == "snapshot" else []
    assert events == seen[0]
    assert len(ticks) < (ticks[-1] - ticks[0]) / 4, "it was sent a backlog of snapshots"


async def idle_world():
    host, welcome = await join(host_token=HOST_TOKEN)
    await send(host, type="pause", id="pause")
    await expect(host, "ack")
    await expect(host, "heartbeat")
    following = [await host.recv() for _ in range(3)]
    assert all(isinstance(message, str) for message in following), "snapshots while paused"
    assert sum('"heartbeat"' in message for message in following) >= 2
    assert welcome["limits"]["heartbeat_ms"] <= 2000

    late, _ = await join()
    while isinstance(await late.recv(), str):
        pass


async def stop_signal():
    viewers = [(await join())[0] for _ in range(5)]
    await send(viewers[0], type="drop", id="falling", count=10)
    await expect(viewers[0], "ack")
    os.kill(int(SERVER_PID), signal.SIGTERM)
    assert await asyncio.gather(*map(close_code, viewers)) == [1001] * 5


async def names():
    ws = await connect()
    await send(ws, type="hello", protocol=1, name="x" * 1_000_000)
    assert (await expect(ws, "error"))["code"] == "too_large"
    assert await close_code(ws) == 4000

    ws = await connect()
    broken = b'{"type":"hello","protocol":1,"name":"\xff\xfe"}'
    ws.transport.write(bytes([0x81, 0x80 | len(broken), 0, 0, 0, 0]) + broken)  # a text frame
    assert await close_code(ws) == 1007

    for name in ["<b>x</b>", "=1+1", "小球 🎈"]:
        _, welcome = await join(name=name, snapshots="none")
        assert welcome["player"]["name"] == name


async def bad_messages():
    ws, welcome = await join(snapshots="none")
    for message, code in [
        ("not JSON", "bad_request"),
        (b"\x00\x01", "bad_request"),
        ("[" * 2000, "bad_request"),
        ('{"type":"hello","protocol":1}', "bad_request"),
        (" " * (welcome["limits"]["message_bytes"] + 1), "too_large"),
        ('{"type":"pause","id":"guest"}', "unauthorized"),
    ]:
        await ws.send(message)
        assert (await expect(ws, "error"))["code"] == code, message

    await (await ws.ping(b"are you there"))
    await ws.send(['{"type":"dr', 'op","id":', '"in pieces"}'])
    assert (await expect(ws, "ack"))["id"] == "in pieces"
    await ws.close()
    assert ws.close_code == 1000


async def main():
    await asyncio.wait_for(globals()[CASE](), timeout=120)
    for ws in opened:
        ws.transport.abort()


asyncio.run(main())
