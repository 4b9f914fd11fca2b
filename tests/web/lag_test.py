"""A browser plays through a bad connection."""

import unittest
from contextlib import ExitStack
from itertools import cycle, islice

from tests.e2e.driver import Server
from tests.web.browsers import Chromium
from tests.web.lag_proxy import LagProxy
from tests.web.spectator import Spectator

PIECES = 18
# Keys as xdotool takes them, and the column at which they leave the piece's left edge. A tap that the game took for a
# hold would slide too far, and a hold that it cut short not far enough.
SLIDE_LEFT = ["keydown", "Left", "sleep", "0.5", "keyup", "Left"]
SLIDE_RIGHT = ["keydown", "Right", "sleep", "0.5", "keyup", "Right"]
MOVES = [
    (SLIDE_LEFT, lambda width: 0),
    (SLIDE_RIGHT, lambda width: 10 - width),
    (SLIDE_LEFT + ["key", "--delay", "20", "Right", "Right", "Right", "Right"], lambda width: 4),
]
SHAPES = {"I": ["####"], "O": ["##", "##"], "T": ["###", ".#."], "S": ["##.", ".##"], "Z": [".##", "##."],
          "J": ["###", "#.."], "L": ["###", "..#"]}  # fmt: skip


def expected_rows(pieces: list[str]) -> list[str]:
    """Top row first. Shapes have their bottom row first."""
    rows: list[set[int]] = []
    for letter, (_, left_edge) in zip(pieces, cycle(MOVES)):
        shape = SHAPES[letter]
        cells = [(x + left_edge(len(row)), y) for y, row in enumerate(shape) for x, cell in enumerate(row) if cell == "#"]
        lift = max((height + 1 - y for x, y in cells for height, row in enumerate(rows) if x in row), default=0)
        rows += [set() for _ in range(max(lift, 0) + len(shape) - len(rows))]
        for x, y in cells:
            rows[max(lift, 0) + y].add(x)
        rows = [row for row in rows if len(row) < 10]
    return ["".join("#" if x in row else "." for x in range(10)) for row in reversed(rows)]


class LagTest(unittest.TestCase):
    def test_every_piece_lands_as_meant_with_a_300_ms_ping_and_1_s_stalls(self) -> None:
        with ExitStack() as stack:
            server = Server(stack)
            proxy = LagProxy(stack, int(server.port), ping_s=0.3)
            browser = Chromium(stack)
            spectator = Spectator(stack, server, "sprint")
            browser.open(f"https://127.0.0.1:{proxy.port}/#{spectator.code}")
            browser.await_screen("room")
            browser.choose("Ready")
            spectator.next("snapshot")
            browser.expect("^play$")
            proxy.stall_s = 1.0
            for keys, _ in islice(cycle(MOVES), PIECES):
                browser.xdotool(*keys, "key", "space")
                spectator.send(ping=0)
            # The server plays several pieces at once after a stall, so some are seen only as previews.
            letters: dict[int, str] = {}
            for board in spectator.new_pieces():
                letters |= dict(enumerate(board.piece + board.previews, board.pieces))
                if board.pieces >= PIECES:
                    break
            self.assertGreater(proxy.stalled_chunks, 0)
            self.assertEqual(list(board.rows), expected_rows([letters[index] for index in range(PIECES)]))
