"""A window is killed in the middle of a series, and its player comes back."""

import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server


class CrashTest(unittest.TestCase):
    def test_a_window_killed_at_two_all_is_offered_its_seat_and_wins_three_two(self) -> None:
        with ExitStack() as stack:
            address = Server(stack).address
            ada = Client(stack, address, "--name", "Ada")
            code = ada.open_room()
            ada.go_to("First to")
            for _ in range(2):
                ada.press("Right")
                ada.expect("^game versus")
            bob = Client(stack, address, "--name", "Bob", "--room", code)
            bob.await_screen("room")
            for player in (ada, bob):
                player.choose("Ready")
            for loser, winner in ((ada, bob), (bob, ada)) * 2:
                self.lose(loser, winner)

            bob.process.kill()
            ada.expect("^away Bob$")
            bob = Client(stack, home=bob.home)
            bob.expect(f"^held seat: Versus in room {code}: you 2, Ada 2$")
            bob.await_screen("question")
            bob.choose("Rejoin")
            bob.expect("^rounds won 2, 2$")
            self.lose(ada, bob)
            for player in (ada, bob):
                self.assertEqual(player.expect("^series (.*)")[1], "Bob 3, Ada 2")

    def lose(self, loser: Client, winner: Client) -> None:
        loser.expect("^play$")
        loser.press_until("space", "^match over$")
        winner.expect("^match over$")
