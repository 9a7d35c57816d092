"""Decodes binary snapshots, as docs/protocol.md lays them out. Needs the zstandard package."""

from dataclasses import dataclass, field

import zstandard

KEYFRAME, VELOCITIES, COMPRESSED = 1, 2, 128


def unzigzag(code: int) -> int:
    return (code >> 1) ^ -(code & 1)


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]

    def varint(self) -> int:
        value = shift = 0
        while True:
            byte = self.take(1)[0]
            value |= (byte & 127) << shift
            shift += 7
            if byte < 128:
                return value

    def signed(self) -> int:
        return unzigzag(self.varint())

    def rising(self) -> list[int]:
        value = -1
        return [value := value + 1 + self.varint() for _ in range(self.varint())]


@dataclass
class Ball:
    id: int
    radius: float
    color: int
    player: int
    x: float
    y: float
    step_x: float
    step_y: float
    meeting: bool = False
    velocity: tuple[float, float] | None = None


@dataclass
class Zone:
    balls: list[Ball] = field(default_factory=list)
    peg_hits: list[int] = field(default_factory=list)


def read_misses(reader: Reader, balls: list[Ball]) -> None:
    if reader.varint() == 0:
        return
    fall, low_size = reader.signed(), reader.varint()
    classes, low = reader.take(len(balls)), reader.take(low_size)
    bit = 0

    def miss(size: int) -> int:
        nonlocal bit
        if size < 3:
            return unzigzag(size)
        width = 24 if size == 15 else size - 1
        window = int.from_bytes(low[bit // 8 : bit // 8 + 4], "little") >> bit % 8
        bit += width
        return unzigzag(2 ** (size - 1) - 1 + window % 2**width)

    for ball, both in zip(balls, classes):
        ball.step_x += miss(both & 15) / 4
        ball.step_y += (miss(both >> 4) + fall) / 4


def read_change(reader: Reader, zone: Zone) -> None:
    removed = set(reader.rising())
    balls = [ball for index, ball in enumerate(zone.balls) if index not in removed]
    read_misses(reader, balls)
    for ball in balls:
        ball.x += ball.step_x
        ball.y += ball.step_y
        ball.meeting, ball.velocity = False, None

    ids = reader.rising()
    radii = [reader.varint() / 64 for _ in ids]
    colors, players = ([reader.varint() for _ in ids] for _ in range(2))
    motion = ([reader.signed() / 4 for _ in ids] for _ in range(4))
    balls += map(Ball, ids, radii, colors, players, *motion)
    zone.balls = sorted(balls, key=lambda ball: ball.id)

    zone.peg_hits = reader.rising()
    count = reader.varint()
    flags = reader.take((count + 7) // 8)
    for index in range(count):
        zone.balls[index].meeting = bool(flags[index // 8] >> index % 8 & 1)


def decode(message: bytes, zones: dict[int, Zone]) -> int:
    """Brings `zones`, keyed by their place in the scene, up to date. Returns the tick."""
    reader = Reader(message)
    if reader.take(1) != b"\x01":
        raise ValueError("unknown snapshot format")
    tick = reader.varint()
    while reader.at < len(message):
        index, flags = reader.varint(), reader.take(1)[0]
        body, kind = reader.take(reader.varint()), flags & ~COMPRESSED
        if kind > VELOCITIES:
            continue
        payload = Reader(zstandard.decompress(body) if flags & COMPRESSED else body)
        if kind == VELOCITIES:
            count = payload.varint()
            vx, vy = ([payload.signed() / 256 for _ in range(count)] for _ in range(2))
            for ball, velocity in zip(zones[index].balls, zip(vx, vy)):
                ball.velocity = velocity
            continue
        if kind == KEYFRAME:
            zones[index] = Zone()
        read_change(payload, zones[index])
    return tick
