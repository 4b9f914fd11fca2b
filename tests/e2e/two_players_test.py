"""Two windows play both games on one server: our own, or the one at $STACKRUN_E2E_SERVER."""

import os
import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server


class TwoPlayersTest(unittest.TestCase):
    def test_versus_and_arena_end_with_the_same_winner_in_both_windows(self) -> None:
        with ExitStack() as stack:
            address = os.environ.get("STACKRUN_E2E_SERVER") or Server(stack).address
            ada = Client(stack, address, "--name", "Ada")
            code = ada.open_room()
            bob = Client(stack, address, "--name", "Bob", "--room", code)
            bob.await_screen("room")
            self.play_versus(ada, bob)
            self.play_arena(ada, bob)

    def start(self, mode: str, *players: Client) -> None:
        for player in players:
            player.choose("Ready")
        for player in players:
            player.expect(f"^match {mode} ")
            player.expect("^play$")

    def play_versus(self, ada: Client, bob: Client) -> None:
        self.start("versus", ada, bob)
        ada.press("Left", "Up", "space", "Right", "Right", "space")
        bob.press_until("space", "^match over$")
        for player in (ada, bob):
            self.assertEqual(player.expect("^winners (.*)")[1], "Ada")
            player.await_screen("results")
            player.press("Escape")
            player.await_screen("room")

    def play_arena(self, ada: Client, bob: Client) -> None:
        ada.go_to("Mode")
        for _ in range(20):
            ada.press("Right")
            if ada.expect(r"^game (\w+)")[1] == "arena":
                break
        # One stomp decides it, and a bot makes sure that one comes.
        ada.go_to("Score to win")
        ada.press(*["Left"] * 9)
        ada.go_to("Add a bot", "shift+Tab")
        ada.press("Return")
        for player in (ada, bob):
            player.expect("^members 3$")
        self.start("arena", ada, bob)
        for player, way in ((ada, "Right"), (bob, "Left")):
            player.xdotool("keydown", way, "key", "space", "sleep", "0.3", "keyup", way)
        winner = ada.expect("^winners (.*)")[1]
        self.assertRegex(winner, "^[^,]+$")
        self.assertEqual(bob.expect("^winners (.*)")[1], winner)
