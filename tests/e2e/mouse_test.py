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
    def test_a_guest_drags_a_crate_and_the_host_sees_it(self) -> None:
        with ExitStack() as stack:
            home = temporary_folder(stack)
            write_map(home / "data/stackrun/levels/one_crate.tmx", SPAWN, CRATE)
            host = Client(stack, home=home)
            host.arrive("title")
            host.click("Host")
            host.arrive("host")
            host.click("Open the room")
            address = host.expect("^invite stackrun://([^/]+)/")[1]
            host.expect("^game versus")
            click_through(host, "Mode", "playground")
            click_through(host, "Level", "playground one_crate")

            home = temporary_folder(stack)
            write_settings(home, f'recent_servers = ["{address}"]')
            guest = Client(stack, home=home)
            guest.arrive("title")
            guest.click("Join")
            guest.arrive("join")
            guest.click(address)
            guest.arrive("lobby")
            guest.click(r"Room (?!code)\w+")
            guest.arrive("room")
            guest.click("Ready")
            host.click("Ready")
            guest.expect("^play$")

            x, y = guest.width // 2, guest.height // 2
            guest.xdotool("mousemove", x, y, "mousedown", 1)
            grabbed_x = int(host.expect(r"^grab at (\d+),")[1])
            guest.xdotool("mousemove", x + guest.width // 4, y - guest.height // 8)
            # The crate flies to the pointer in game time, of which the log has no line.
            guest.xdotool("sleep", 2, "mouseup", 1)
            dropped_x = int(host.expect(r"^toss at (\d+),")[1])
            self.assertGreater(dropped_x, grabbed_x + 40)
