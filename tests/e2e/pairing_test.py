"""Two windows, each with a key of its own, become one player."""

import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server


def open_profile(window: Client) -> None:
    window.await_screen("lobby")
    window.click("Profile")
    window.await_screen("profile")


class PairingTest(unittest.TestCase):
    def test_a_paired_window_has_the_name_of_the_one_that_showed_the_code_when_it_comes_back(self) -> None:
        with ExitStack() as stack:
            server = Server(stack)
            first = Client(stack, server.address, "--name", "Ada")
            open_profile(first)
            first.click("Show a code")
            code = first.expect("^pairing code (.*)")[1]

            second = Client(stack, server.address, "--name", "Bob")
            open_profile(second)
            second.click("Enter a code")
            second.await_screen("pairing entry")
            second.enter(code.lower())
            second.expect("^pair with Ada$")
            second.click("Pair")
            second.expect("^notice This device now plays as Ada")
            second.stop()

            again = Client(stack, server.address, "--name", "Bob", home=second.home)
            again.open_room()
            again.go_to("Chat")
            again.enter("Hello")
            self.assertEqual(again.expect("^chat (.*): Hello$")[1], "Ada")
