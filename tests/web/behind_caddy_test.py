"""Two browsers play through docker/Caddyfile: to our own server, or one that $STACKRUN_E2E_COMMAND starts."""

import os
import shlex
import unittest
from contextlib import ExitStack

from tests.e2e.driver import Program, Server
from tests.e2e.matches import play_versus
from tests.web.browsers import Chromium
from tests.web.caddy import Caddy


class BrowsersBehindCaddy(unittest.TestCase):
    def test_a_copied_link_leads_to_a_match(self) -> None:
        with ExitStack() as stack:
            caddy = Caddy(stack)
            if command := os.environ.get("STACKRUN_E2E_COMMAND"):
                caddy.start(Program(stack, shlex.split(command) + caddy.server_options).expect("listening on (.*)")[1])
            else:
                caddy.start(Server(stack, *caddy.server_options).address)
            host, guest = Chromium(stack), Chromium(stack)
            host.open(caddy.origin)
            link = f"{caddy.origin}/#{host.open_room()}"
            self.assertIn(f"invite {link}", host.lines)
            guest.open(link)
            guest.await_screen("room")
            seen_by_host, seen_by_guest = play_versus(host, guest)
            self.assertEqual((seen_by_host[0], seen_by_guest), ("winners Player", seen_by_host))
