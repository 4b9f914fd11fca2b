"""Browsers open a room's link and play against a desktop window, on our own server or at $STACKRUN_E2E_SERVER."""

import os
import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server
from tests.e2e.matches import choose_mode, play_arena, play_versus, results_seen_by, start
from tests.web.browsers import Chromium, Firefox


class CrossplayTest(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(ExitStack())
        address = os.environ.get("STACKRUN_E2E_SERVER") or Server(self.stack).address
        self.ada = Client(self.stack, address, "--name", "Ada")
        self.ada.open_room()
        self.link = next(line for line in self.ada.lines if line.startswith("invite https://")).split()[1]

    def expect_same(self, results: list[list[str]], winners: str) -> None:
        self.assertRegex(results[0][0], f"^winners {winners}$")
        self.assertEqual(results[1], results[0])

    def open_chromium(self) -> Chromium:
        browser = Chromium(self.stack)
        browser.open(self.link)
        browser.await_screen("room")
        return browser

    def test_chromium_plays_versus_and_arena_to_the_same_results(self) -> None:
        browser = self.open_chromium()
        self.expect_same(play_versus(browser, self.ada), "Player[^,]*")
        self.expect_same(play_arena(self.ada, browser), "[^,]+")

    def test_chromium_plays_a_round_of_climb_to_the_same_result(self) -> None:
        browser = self.open_chromium()
        # Ada builds for the browser's runner, and two bots race them to the lowest goal.
        choose_mode(self.ada, "climb")
        self.ada.go_to("Goal height.*")
        self.ada.press(*["Left"] * 3)
        self.ada.go_to("Add a bot", "shift+Tab")
        for members in (3, 4):
            self.ada.press("Return")
            browser.expect(f"^members {members}$")
        start("climb", self.ada, browser)
        self.ada.press("space", "Left", "Left", "Left", "space")
        browser.xdotool("keydown", "Right", "keydown", "space", "sleep", "0.4", "keyup", "space", "keyup", "Right")
        self.expect_same(results_seen_by(self.ada, browser), "[^,]+, [^,]+")

    def test_firefox_plays_versus(self) -> None:
        browser = Firefox(self.stack, self.link)
        browser.await_screen("room")
        self.expect_same(play_versus(self.ada, browser), "Ada[^,]*")
