"""A thin client that opens a room and watches it, so that a test sees what the server sees."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from examples import bot
from tests.e2e.driver import Server, temporary_folder


class Spectator:
    def __init__(self, stack: ExitStack, server: Server, mode: str, state_every_ticks: int = 1) -> None:
        self._socket = stack.enter_context(bot.connect(server.address, temporary_folder(stack)))
        self._messages = bot.messages(self._socket)
        self.send(hello={"protocol_version": 1, "name": "Spectator", "state_every_ticks": state_every_ticks})
        self.send(enter={"create": {"game": {"mode": mode}}})
        self.code: str = self.next("entered").code

    def send(self, **fields: Any) -> None:
        bot.send(self._socket, **fields)

    def messages(self) -> Iterator[Any]:
        for count, message in enumerate(self._messages):
            if count % 30 == 0 or message.WhichOneof("body") is None:
                self.send(ping=0)
            if message.WhichOneof("body") in ("goodbye", "refusal", "left"):
                raise AssertionError(f"the spectator was told: {message}")
            yield message

    def next(self, kind: str) -> Any:
        return getattr(next(message for message in self.messages() if message.HasField(kind)), kind)

    def new_pieces(self) -> Iterator[Any]:
        """The first seat's board as each piece comes in, until the results."""
        placed = -1
        for message in self.messages():
            if message.HasField("results"):
                return
            board = message.state.worlds[0].board if message.state.tick > 0 else None
            if board and board.piece and board.pieces != placed:
                placed = board.pieces
                yield board
