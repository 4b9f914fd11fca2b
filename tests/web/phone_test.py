"""A browser at a phone's size, with touch alone."""

import time
import unittest
from contextlib import ExitStack

from examples.bot import keys_for
from tests.e2e.driver import Server
from tests.web.browsers import Chromium
from tests.web.spectator import Spectator

CONTROL_OF_KEY = {"CW": "turn_cw", "LEFT": "shift_left", "RIGHT": "shift_right", "HARD_DROP": "hard_drop"}


class PhoneTest(unittest.TestCase):
    def test_a_sprint_is_finished_by_touch(self) -> None:
        with ExitStack() as stack:
            server = Server(stack)
            phone = Chromium(stack, size="390x844")
            phone.become_phone(390, 844, density=1)
            spectator = Spectator(stack, server, "sprint")
            phone.open(f"https://{server.address}/#{spectator.code}")
            phone.await_screen("room")
            phone.tap(phone.position_of("Ready"))
            phone.expect("^play$")
            places = {key: phone.touch_control(control) for key, control in CONTROL_OF_KEY.items()}
            for board in spectator.new_pieces():
                phone.tap(*(places[key] for key in keys_for(board)))
                time.sleep(0.15)  # A server takes only so many keys a second.
            phone.expect("^winners Player$")
            self.assertRegex(phone.expect("^receipt (.+)")[1], "best")
