"""Hosting, joining and dragging a crate, by mouse alone."""

import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, temporary_folder, write_settings
from tests.e2e.maps import CRATE, SPAWN, write_map


def click_through(client: Client, control: str, wanted: str) -> None:
    for _ in range(20):
        client.click(control)
        if client.expect("^game (.*)")[1].startswith(wanted):
            return
    raise AssertionError(f"{control} never came to {wanted}")


class MouseTest(unittest.TestCase):
    def test_a_joiner_drags_a_crate_and_the_host_sees_it(self) -> None:
        with ExitStack() as stack:
            home = temporary_folder(stack)
            write_map(home / "data/stackrun/levels/one_crate.tmx", SPAWN, CRATE)
            host = Client(stack, home=home)
            host.await_screen("title")
            host.click("Host")
            host.await_screen("host")
            host.click("Open the room")
            address = host.expect("^invite (?:stackrun|https)://([^/]+)/")[1]
            host.expect("^game versus")
            click_through(host, "Mode", "playground")
            click_through(host, "Level", "playground one_crate")

            home = temporary_folder(stack)
            write_settings(home, f'recent_servers = ["{address}"]')
            joiner = Client(stack, home=home)
            joiner.await_screen("title")
            joiner.click("Join")
            joiner.await_screen("join")
            joiner.click(address)
            joiner.await_screen("lobby")
            joiner.click(r"Room (?!code)\w+")
            joiner.await_screen("room")
            joiner.click("Ready")
            host.click("Ready")
            joiner.expect("^play$")

            x, y = joiner.width // 2, joiner.height // 2
            joiner.xdotool("mousemove", x, y, "mousedown", 1)
            grabbed_x = int(host.expect(r"^grab at (\d+),")[1])
            joiner.xdotool("mousemove", x + joiner.width // 4, y - joiner.height // 8)
            # The crate flies to the pointer in game time, of which the log has no line.
            joiner.xdotool("sleep", 2, "mouseup", 1)
            dropped_x = int(host.expect(r"^toss at (\d+),")[1])
            self.assertGreater(dropped_x, grabbed_x + 40)
