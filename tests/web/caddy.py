"""Runs docker/Caddyfile on loopback, with Caddy's own issuer in place of a public one. It needs Caddy 2.7 or later."""

import os
import socket
import ssl
import time
from contextlib import ExitStack
from pathlib import Path

from tests.e2e.driver import TIMEOUT_S, Program, temporary_folder

CADDYFILE = Path(__file__).parents[2] / "docker/Caddyfile"
LOOPBACK_ONLY = """admin off
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
	auto_https disable_redirects
"""


class Caddy:
    """Give the server `server_options`, and then call `start`. The server then expects a PROXY header from 127.0.0.1,
    so a client there must come through Caddy."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._folder = temporary_folder(stack)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = int(probe.getsockname()[1])
        self.host = f"localhost:{self.port}"
        self.origin = f"https://{self.host}"
        self.server_options = ["--proxy-from=127.0.0.1", f"--web-address={self.origin}"]
        self.root_certificate = self._folder / "caddy/pki/authorities/local/root.crt"

    def start(self, server_address: str) -> None:
        config = self._folder / "Caddyfile"
        before, after = CADDYFILE.read_text().split("admin off\n")
        config.write_text(before + LOOPBACK_ONLY + after)
        variables = {"STACKRUN_DOMAIN": self.host, "STACKRUN_UPSTREAM": server_address, "PATH": os.environ["PATH"],
                     "XDG_DATA_HOME": str(self._folder), "XDG_CONFIG_HOME": str(self._folder)}
        caddy = Program(self._stack, ["caddy", "run", "--config", str(config)], variables)
        caddy.expect("certificate obtained successfully")
        # It logs that a moment before it can show the certificate.
        deadline = time.monotonic() + TIMEOUT_S
        while not self._shakes_hands():
            assert time.monotonic() < deadline, "\n".join(caddy.lines)
            time.sleep(0.05)

    def _shakes_hands(self) -> bool:
        tls = ssl.create_default_context(cafile=self.root_certificate)
        try:
            with socket.create_connection(("127.0.0.1", self.port), TIMEOUT_S) as plain:
                tls.wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            return False
        return True
