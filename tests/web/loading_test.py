"""What a visit downloads, what it says when it cannot start, and how it follows an update."""

import shutil
import unittest
from contextlib import ExitStack

from tests.e2e.driver import BIN, Server, temporary_folder
from tests.web.browsers import Chromium
from tests.web.lag_proxy import LagProxy


class LoadingTest(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(ExitStack())

    def test_a_first_visit_downloads_at_most_1_5_mb_and_a_second_under_20_kb(self) -> None:
        proxy = LagProxy(self.stack, int(Server(self.stack).port))
        browser = Chromium(self.stack)
        for limit in (1_500_000, 20_000):
            proxy.bytes_down = 0
            browser.open(f"https://127.0.0.1:{proxy.port}/")
            browser.await_screen("lobby")
            print(f"{proxy.bytes_down} bytes, with those of TLS")
            self.assertLess(proxy.bytes_down, limit)
            browser.call("Page.navigate", url="about:blank")
        self.assertEqual([line for line in browser.lines if "Content Security Policy" in line or "Uncaught" in line], [])

    def test_a_browser_without_webgl_is_told_so(self) -> None:
        browser = Chromium(self.stack, "--disable-3d-apis")
        browser.navigate(f"https://{Server(self.stack).address}/")
        self.assertIn("has no WebGL 2", browser.status())

    def test_a_download_that_fails_is_reported(self) -> None:
        browser = Chromium(self.stack)
        browser.call("Network.enable")
        browser.call("Network.setBlockedURLs", urls=["*.wasm"])
        browser.navigate(f"https://{Server(self.stack).address}/")
        self.assertIn("The server stopped answering", browser.status())

    def test_a_page_without_tls_plays(self) -> None:
        server = Server(self.stack, "--tls", "off")
        # Under this name the page is not a secure context, and has no cryptography, cache or locks.
        browser = Chromium(self.stack, "--host-resolver-rules=MAP game.test 127.0.0.1, MAP * ~NOTFOUND")
        browser.open(f"http://game.test:{server.port}/")
        self.assertFalse(browser.evaluate("isSecureContext"))
        browser.open_room()

    def test_an_update_reloads_the_page_but_only_after_the_match(self) -> None:
        data, page = temporary_folder(self.stack), temporary_folder(self.stack)
        shutil.copytree(BIN.parent / "share/stackrun/page", page, dirs_exist_ok=True)
        server = Server(self.stack, "--page-dir", str(page), data=data)
        browser = Chromium(self.stack)
        browser.open(f"https://{server.address}/")
        browser.await_screen("lobby")
        server.stop()
        browser.expect("^failure The server is shutting down")
        browser.await_screen("connecting")
        browser.choose("Try again")
        browser.expect(f"^failure Cannot connect to {server.address}; the server may be gone")
        browser.press("Escape")
        browser.await_screen("title")
        browser.choose("Bot match")
        browser.expect("^match versus")

        script = next(page.glob("assets/main.*.js"))
        script.rename(script.with_name("main.NEW.js"))
        for copy in page.glob("index.html.*"):
            copy.unlink()
        (page / "index.html").write_text((page / "index.html").read_text().replace(script.name, "main.NEW.js"))
        Server(self.stack, "--page-dir", str(page), data=data, port=server.port)
        self.assertIsNone(browser.seen("^first frame$", 7))
        browser.press_until("space", "^receipt Saved")
        browser.await_screen("lobby")
        self.assertIn("main.NEW.js", browser.evaluate("document.scripts[0].src"))
