"""Two windows play both games on one server: our own, or the one at $STACKRUN_E2E_SERVER."""

import os
import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server
from tests.e2e.matches import play_arena, play_versus


class TwoPlayersTest(unittest.TestCase):
    def test_versus_and_arena_end_with_the_same_winner_in_both_windows(self) -> None:
        with ExitStack() as stack:
            address = os.environ.get("STACKRUN_E2E_SERVER") or Server(stack).address
            ada = Client(stack, address, "--name", "Ada")
            code = ada.open_room()
            bob = Client(stack, address, "--name", "Bob", "--room", code)
            bob.await_screen("room")
            for play, winners in ((play_versus, "^winners Ada$"), (play_arena, "^winners [^,]+$")):
                seen_by_ada, seen_by_bob = play(ada, bob)
                self.assertRegex(seen_by_ada[0], winners)
                self.assertEqual(seen_by_bob, seen_by_ada)
