"""Browsers open a room's link and play against a desktop window."""

import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server
from tests.e2e.matches import choose_mode, play_arena, play_versus, start, winners_seen_by
from tests.web.browsers import Chromium, Firefox


class CrossplayTest(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(ExitStack())
        self.ada = Client(self.stack, Server(self.stack).address, "--name", "Ada")
        self.ada.await_screen("lobby")
        self.ada.choose("New room")
        self.ada.await_screen("create")
        self.ada.choose("Open the room")
        self.link = self.ada.expect("^invite (https://.*)")[1]
        self.ada.await_screen("room")

    def test_chromium_plays_versus_climb_and_arena_to_the_same_results(self) -> None:
        browser = Chromium(self.stack)
        browser.open(self.link)
        browser.await_screen("room")
        self.assertEqual(play_versus(browser, self.ada), ["Player", "Player"])
        self.play_climb(browser)
        seen_by_ada, seen_in_browser = play_arena(self.ada, browser)
        self.assertRegex(seen_by_ada, "^[^,]+$")
        self.assertEqual(seen_in_browser, seen_by_ada)

    def play_climb(self, browser: Chromium) -> None:
        choose_mode(self.ada, "climb")
        start("climb", self.ada, browser)
        browser.press_until("space", "^winners ")
        self.assertEqual(winners_seen_by(self.ada), ["Ada"])
        self.assertEqual([line for line in browser.lines if line.startswith("winners ")][-1], "winners Ada")
        browser.await_screen("results")
        browser.press("Escape")
        browser.await_screen("room")

    def test_firefox_plays_versus(self) -> None:
        browser = Firefox(self.stack, self.link)
        browser.await_screen("room")
        self.assertEqual(play_versus(self.ada, browser), ["Ada", "Ada"])
