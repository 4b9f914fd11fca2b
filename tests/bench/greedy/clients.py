"""Clients that ask for all that the limits let them, each kind in its own way."""

import contextlib
import socket
import ssl
import time
from collections.abc import Callable
from typing import Any

from google.protobuf.internal.decoder import _DecodeVarint
from google.protobuf.internal.encoder import _VarintBytes

from examples.bot import wire

CONNECTIONS = 128
ROUNDS_PER_SECOND = 60
# A little under the limits for one connection, so that none is closed.
TOKENS_PER_ROUND = 5
MAX_PARSED_BYTES = 40_000


def frame(**fields: Any) -> bytes:
    message = wire.ClientMessage(**fields).SerializeToString()
    return bytes(_VarintBytes(len(message)) + message)


class Client:
    """Never blocks. It reads everything, and keeps the latest small message of each kind."""

    def __init__(self, address: tuple[str, int], state_every_ticks: int, parses: bool = False) -> None:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.socket = context.wrap_socket(socket.create_connection(address, timeout=10))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.latest: dict[str, Any] = {}
        self.parses = parses
        self.open = True
        self.received = 0
        self.tokens = 0
        self.to_start = b""  # A host sends it again and again, in case its match was stopped.
        self._unread = b""
        self._unsent = frame(hello={"protocol_version": 1, "name": "Greedy", "state_every_ticks": state_every_ticks})

    def send(self, data: bytes) -> None:
        if len(self._unsent) < 4096:
            self._unsent += data

    def spend(self, tokens: int, data: bytes) -> None:
        if self.tokens >= tokens:
            self.tokens -= tokens
            self.send(data)

    def update(self) -> None:
        self.tokens = min(self.tokens + TOKENS_PER_ROUND, 100)
        try:
            with contextlib.suppress(ssl.SSLWantWriteError):
                self._unsent = self._unsent[self.socket.send(self._unsent) if self._unsent else 0:]
            while data := self.socket.recv(1 << 16):
                self.received += len(data)
                if self.parses or "entered" not in self.latest:
                    self._parse(data)
            self.open = False
        except ssl.SSLWantReadError:
            pass
        except OSError:
            self.open = False

    def _parse(self, data: bytes) -> None:
        self._unread += data
        while any(byte < 128 for byte in self._unread[:5]):
            size, start = _DecodeVarint(self._unread, 0)
            if len(self._unread) < start + size:
                return
            if size <= MAX_PARSED_BYTES:
                message = wire.ServerMessage.FromString(self._unread[start:start + size])
                self.latest[message.WhichOneof("body")] = getattr(message, message.WhichOneof("body"))
            self._unread = self._unread[start + size:]

    def enter(self, **room: Any) -> str:
        """Asks again while it is refused, for a second at most. Gives the room's code, or nothing."""
        for attempt in range(100):
            if attempt == 0 or self.latest.pop("refusal", None):
                self.send(frame(enter=room | {"seats": {"seats": [{}]}}))
            self.update()
            if "entered" in self.latest:
                return str(self.latest["entered"].code)
            time.sleep(0.002 if attempt < 10 else 0.01)
        return ""


def game(mode: str, level: str = "") -> dict[str, Any]:
    return {"game": {"mode": mode, "rules": {"level": level}}}


Act = Callable[[Client, int], None]
START, RESTART, PING = frame(start={}), frame(restart={}), frame(ping=1)
JUMPS = [frame(press={"input": {"key": key, "down": down}}) for key in ("JUMP", "RIGHT", "LEFT") for down in (True, False)]
DROP = b"".join(frame(press={"input": {"key": "HARD_DROP", "down": down}}) for down in (True, False))
CHAT = frame(chat="\N{SLIGHTLY SMILING FACE}" * 200)
HUGE_LEVEL = frame(level_request="huge")
LIST_ROOMS = frame(list_rooms={})


def mash(client: Client, turn: int) -> None:
    client.send(JUMPS[turn % 2] + JUMPS[2 + turn % 4] + PING * (turn % 3 == 0))


def top_out(client: Client, turn: int) -> None:
    client.send(DROP + RESTART * (turn % 80 == 0))


def fetch_levels(client: Client, turn: int) -> None:
    client.spend(50, HUGE_LEVEL + RESTART)


def chat(client: Client, turn: int) -> None:
    client.send(CHAT * (turn % 60 == 0))
    mash(client, turn)


def download(client: Client, turn: int) -> None:
    answer = client.latest.pop("answer", None)
    if answer and answer.replay_list.replays:
        client.latest["replay"] = max(answer.replay_list.replays, key=lambda each: each.level == "huge").id
    wanted = client.latest.get("replay")
    client.spend(10, frame(query={"replay_part": {"id": wanted, "offset": 100_000}} if wanted else {"replay_list": {}}))


def list_rooms(client: Client, turn: int) -> None:
    client.spend(40, LIST_ROOMS)


# For each kind: the room, its size, how often a state is sent, the bots to add to it, and what a client does in each round.
KINDS: dict[str, tuple[dict[str, Any] | None, int, int, int, Act]] = {
    "states": (game("playground", "busy"), 1, 1, 0, mash),
    "one_race": (game("race", "busy"), CONNECTIONS, 1, 0, chat),
    "keys": (game("arena"), 8, 1, 0, mash),
    "levels": (game("race", "huge"), 1, 600, 0, fetch_levels),
    "top_outs": (game("sprint"), 1, 600, 0, top_out),
    "race_bots": (game("race", "huge"), 1, 600, 1, mash),
    "arena_bots": (game("arena", "busy"), 1, 600, 15, mash),
    "replays": (None, 1, 600, 0, download),
    "lists": (None, 1, 600, 0, list_rooms),
}


def connect_kind(address: tuple[str, int], kind: str, count: int, keep_alive: Callable[[], None]) -> list[tuple[Client, Act]]:
    room, size, state_every_ticks, bots, act = KINDS[kind]
    clients = [Client(address, state_every_ticks, parses=room is None) for _ in range(count)]
    for first in range(0, count if room else 0, size):
        host, *others = clients[first:first + size]
        code = host.enter(create=room)
        for client in others:
            client.enter(code=code)
        host.to_start = frame(add_bots={"count": bots, "skill": 5}) * (bots > 0)
        host.send(host.to_start)
        host.update()
        keep_alive()
    time.sleep(0.3)
    for host in clients[:count if room else 0:size]:
        host.to_start = START + host.to_start
        host.send(START)
    return [(client, act) for client in clients]
