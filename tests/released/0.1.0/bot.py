#!/usr/bin/env python3
"""A Tetris player that knows nothing of Stackrun but proto/. It needs protoc and Python's protobuf package.

    bot.py HOST:PORT [--room CODE | --mode MODE] [--password PASSWORD]
"""

import argparse
import importlib
import os
import socket
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf.internal.decoder import _DecodeVarint
from google.protobuf.internal.encoder import _VarintBytes

Cells = list[tuple[int, int]]


def load_protocol() -> Any:
    proto = Path(__file__).resolve().parent.parent / "proto"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["protoc", f"-I{proto}", f"--python_out={folder}", *proto.glob("*.proto")], check=True)
        sys.path.insert(0, folder)
        return importlib.import_module("wire_pb2")


wire = load_protocol()


def connect(address: str, pins: Path) -> socket.socket:
    """Servers make their own certificates, so remember the first one and refuse any other."""
    host, _, port = address.rpartition(":")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    server = context.wrap_socket(socket.create_connection((host.strip("[]"), int(port)), timeout=10))
    server.settimeout(5)
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    pin, shown = pins / f"{host}-{port}.der".replace(":", "_"), server.getpeercert(binary_form=True) or b""
    if pin.exists() and pin.read_bytes() != shown:
        sys.exit(f"The server's certificate has changed. If you expected that, delete {pin}.")
    pins.mkdir(parents=True, exist_ok=True)
    pin.write_bytes(shown)
    return server


def send(server: socket.socket, **fields: Any) -> None:
    message = wire.ClientMessage(**fields).SerializeToString()
    server.sendall(_VarintBytes(len(message)) + message)


def messages(server: socket.socket) -> Iterator[Any]:
    unread = b""
    while True:
        size, start = _DecodeVarint(unread, 0) if any(byte < 128 for byte in unread[:5]) else (1, len(unread))
        if len(unread) >= start + size:
            yield wire.ServerMessage.FromString(unread[start : start + size])
            unread = unread[start + size :]
            continue
        try:
            unread += server.recv(65536) or sys.exit("The server closed the connection.")
        except TimeoutError:
            yield wire.ServerMessage()


def cost(solid: set[tuple[int, int]], cells: Cells, column: int) -> int:
    """Of dropping the cells with their left edge on a column: low is good, and holes are bad."""
    tops = [max((y + 1 for x, y in solid if x == each), default=0) for each in range(10)]
    row = max(tops[column + x] - y for x, y in cells)
    holes = sum(row + y - tops[column + x] for x, y in cells if (x, y - 1) not in cells)
    return sum(row + y for _, y in cells) + 12 * holes


def keys_for(board: Any) -> list[str]:
    solid = {(x, y) for y, row in enumerate(reversed(board.rows)) for x, cell in enumerate(row) if cell == "#"}
    cells = [(cell.x, cell.y) for cell in board.cells]
    choices = []
    for turns in range(4):
        cells = [(x - min(cells)[0], y - min(y for _, y in cells)) for x, y in cells]
        choices += [(cost(solid, cells, column), turns, column) for column in range(10 - max(cells)[0])]
        cells = [(y, -x) for x, y in cells]
    _, turns, column = min(choices)
    return ["CW"] * turns + ["LEFT"] * 5 + ["RIGHT"] * column + ["HARD_DROP"]


def play(server: socket.socket) -> None:
    member, seat, placed, lines = 0, None, -1, 0
    for message in messages(server):
        kind = message.WhichOneof("body")
        if kind in ("goodbye", "refusal", "left"):
            sys.exit(getattr(message, kind))
        elif kind == "entered":
            member = message.entered.member
        elif kind == "room" and not message.room.playing:
            if not any(each.ready for each in message.room.members if each.id == member):
                send(server, ready=True)
        elif kind == "snapshot":
            seat, placed = next((own.seat for own in message.snapshot.own_seats), None), -1
        elif kind == "results" and seat is not None and message.results.series_over:
            print(f"place {message.results.rows[seat].place}, {lines} lines")
            return send(server, leave={})
        elif kind == "state" and seat is not None and message.state.tick > 0:
            board = message.state.worlds[seat].board
            if board.piece and board.pieces != placed:
                placed, lines = board.pieces, board.lines
                for key in keys_for(board):
                    send(server, press={"input": {"key": key, "down": True}})
                    send(server, press={"input": {"key": key}})
        if kind in (None, "state"):
            send(server, ping=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("address", metavar="HOST:PORT")
    parser.add_argument("--room", help="a room's code")
    parser.add_argument("--mode", default="sprint", help="for quick play, without --room")
    parser.add_argument("--password", default=os.environ.get("STACKRUN_PASSWORD", ""), help="the server's")
    parser.add_argument("--pins", type=Path, default=Path.home() / ".stackrun-example-bot")
    options = parser.parse_args()

    server = connect(options.address, options.pins)
    hello = {"protocol_version": 1, "name": "Example", "bot": True, "state_every_ticks": 20}
    send(server, hello=hello | {"password": options.password})
    room = {"code": options.room} if options.room else {"quick_play_mode": options.mode}
    send(server, enter=room | {"seats": {"seats": [{}]}})
    play(server)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"bot.py: {error}")
