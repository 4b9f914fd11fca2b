"""The server behind docker/Caddyfile."""

import socket
import ssl
import subprocess
import unittest
from contextlib import ExitStack
from http.client import HTTPResponse

from tests.e2e.driver import BIN, TIMEOUT_S, Program, temporary_folder
from tests.web.caddy import Caddy

MAX_PLAYERS = 4
GUEST = b"\x01"
THIN_HELLO = b"\x0b\x1a\x09\x08\x01\x1a\x03Ann\x20\x01"


def frame(payload: bytes) -> bytes:
    return bytes([0x82, 0x80 + len(payload), 0, 0, 0, 0]) + payload


class BehindCaddy(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = ExitStack()
        self.addCleanup(self.stack.close)
        folder = temporary_folder(self.stack)
        (folder / "index.html").write_text("the page")
        (folder / "index.html.br").write_text("compressed")
        self.caddy = Caddy(self.stack)
        self.command = [str(BIN / "stackrun-server"), f"--data-dir={folder / 'data'}"]
        server = Program(self.stack, [*self.command, "--bind=127.0.0.1", "--port=0", "--http-port=off",
                                      f"--page-dir={folder}", f"--max-per-address={MAX_PLAYERS}",
                                      *self.caddy.server_options])
        server.expect(f"play at {self.caddy.origin}/")
        self.caddy.start(server.expect("listening on (.*)")[1])
        self.tls = ssl.create_default_context(cafile=self.caddy.root_certificate)

    def request(self, path: str, headers: str) -> tuple[ssl.SSLSocket, HTTPResponse]:
        plain = socket.create_connection(("127.0.0.1", self.caddy.port), TIMEOUT_S, ("127.0.0.7", 0))
        link = self.stack.enter_context(self.tls.wrap_socket(plain, server_hostname="localhost"))
        link.sendall(f"GET {path} HTTP/1.1\r\nHost: {self.caddy.host}\r\n{headers}\r\n".encode())
        response = self.stack.enter_context(HTTPResponse(link))
        response.begin()
        return link, response

    def open_websocket(self, origin: str) -> tuple[ssl.SSLSocket, HTTPResponse]:
        return self.request("/play", f"Origin: {origin}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n")

    def test_the_page_arrives_compressed_and_with_its_policy(self) -> None:
        _, response = self.request("/", "Accept-Encoding: br\r\n")
        self.assertEqual((response.read(), response.headers["Content-Encoding"]), (b"compressed", "br"))
        self.assertIn("default-src 'none'", response.headers["Content-Security-Policy"])

    def test_the_server_sees_a_browsers_own_address_and_refuses_a_foreign_origin(self) -> None:
        self.assertEqual(self.open_websocket("https://other.test")[1].status, 403)
        link, response = self.open_websocket(self.caddy.origin)
        self.assertEqual(response.status, 101)
        link.sendall(frame(GUEST) + frame(THIN_HELLO))
        received = b""
        while b"Ann" not in received and (part := link.recv(4096)):
            received += part
        self.assertIn("127.0.0.7", subprocess.check_output([*self.command, "admin", "rooms"], text=True))

    def test_browsers_with_signatures_play(self) -> None:
        load = subprocess.run([BIN / "stackrun-sim", "load", self.caddy.host, "--browser", "--mode=arena",
                               "--players=4", "--seconds=2"], capture_output=True, text=True, timeout=TIMEOUT_S)
        self.assertEqual(load.returncode, 0, load.stdout + load.stderr)

    def test_the_page_takes_none_of_the_players_connections(self) -> None:
        for _ in range(MAX_PLAYERS):
            self.open_websocket(self.caddy.origin)
        self.assertEqual(self.request("/", "")[1].status, 200)
