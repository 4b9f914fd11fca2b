"""A browser keeps its seat and its score through a reload, and while its tab is hidden."""

import time
import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server
from tests.e2e.matches import start
from tests.web.browsers import Chromium
from tests.web.spectator import Spectator

# Longer than a server waits for a client that has gone silent.
HIDDEN_S = 17


class SeatTest(unittest.TestCase):
    def test_a_series_goes_on_after_a_reload_and_a_hidden_tab(self) -> None:
        with ExitStack() as stack:
            server = Server(stack)
            browser = Chromium(stack)
            browser.open(f"https://{server.address}/")
            code = browser.open_room()
            browser.go_to("First to")
            browser.press("Right")
            browser.expect("^game versus")
            ada = Client(stack, server.address, "--name", "Ada", "--room", code)
            ada.await_screen("room")
            start("versus", browser, ada)
            ada.press_until("space", "^match over$")
            browser.expect("^rounds won 1, 0$")

            browser.reload()
            browser.expect("^rounds won 1, 0$")
            ada.expect("^play$")
            departures = ada.lines.count("away Player")

            browser.devtools.call("Target.createTarget", url="about:blank")
            browser.wait_until(lambda: browser.evaluate("document.hidden"))
            time.sleep(HIDDEN_S)
            self.assertEqual(ada.lines.count("away Player"), departures)
            ada.press_until("space", "^match over$")
            browser.call("Page.bringToFront")
            for player in (ada, browser):
                self.assertEqual(player.expect("^series (.*)")[1], "Player 2, Ada 0")

    def test_a_spectator_behind_two_passwords_is_watching_again_after_a_reload(self) -> None:
        with ExitStack() as stack:
            server = Server(stack, "--password", "outer")
            ada = Client(stack, server.address, "--name", "Ada")
            browser = Chromium(stack)
            browser.open(f"https://{server.address}/")
            for window in (ada, browser):
                window.expect("^failure ")
                window.expect("^focus Password")
                window.enter("outer")
                window.await_screen("lobby")
            ada.choose("New room")
            ada.await_screen("create")
            ada.go_to("Password")
            ada.enter("inner")
            ada.choose("Open the room")
            code = ada.expect(r"^room (\w+)")[1]
            browser.click(f"Watch {code}")
            browser.expect("^focus Password")
            browser.enter("inner")
            browser.await_screen("room")
            browser.reload()
            browser.await_screen("room")
            self.assertEqual(browser.focus, "Take a seat")

    def test_back_opens_the_menu_of_a_match_and_a_link_in_the_same_tab_changes_the_room(self) -> None:
        with ExitStack() as stack:
            server = Server(stack)
            browser = Chromium(stack)
            browser.open(f"https://{server.address}/")
            code = browser.open_room()
            browser.choose("Add a bot")
            browser.expect("^members 2$")
            start("versus", browser)
            browser.evaluate("history.back()")
            browser.await_screen("pause")
            self.assertEqual(browser.evaluate("location.hash"), f"#{code}")
            other = Spectator(stack, server, "arena").code
            browser.evaluate(f"location.hash = '{other}'")
            browser.expect(f"^room {other}$")
