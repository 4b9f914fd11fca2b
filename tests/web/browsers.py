"""Real browsers, each on a display of its own. The game's log comes from their consoles."""

import base64
import hashlib
import json
import os
import re
import ssl
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.e2e.driver import TIMEOUT_S, GameWindow, open_display, temporary_folder
from tests.web.devtools import DevTools, Json


def verbose(link: str) -> str:
    parts = urlsplit(link)
    return parts._replace(query="&".join(filter(None, [parts.query, "verbose"]))).geturl()


class Browser(GameWindow):
    def text_of(self, line: str) -> str:
        logged = re.search(r'"stackrun: (.*)"(, source: .*)?$', line)
        return logged[1] if logged else line if re.search("CONSOLE|^console|^JavaScript", line) else ""

    def take_keys(self) -> None:
        """With no window manager, nothing else gives the window the focus."""
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "Stackrun", "windowfocus")


class Chromium(Browser):
    """It opens on an empty page. Its profile is in `home`."""

    def __init__(self, stack: ExitStack, *options: str, home: Path | None = None, size: str = "480x270") -> None:
        self.home = home or temporary_folder(stack)
        self.env = open_display(stack, size)
        self.devtools = DevTools()
        command = [
            "chromium", "--remote-debugging-pipe", f"--user-data-dir={self.home}", "--enable-logging=stderr", "--kiosk",
            f"--window-size={size.replace('x', ',')}", "--window-position=0,0", "--test-type", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server",
            "--use-angle=swiftshader-webgl", "--enable-unsafe-swiftshader", "--disable-gpu-compositing",
            *(["--no-sandbox"] if os.geteuid() == 0 else []), *options, "about:blank",
        ]  # fmt: skip
        reads, writes = self.devtools.browser_ends
        with_pipes = ["bash", "-c", f'exec "$@" 99>&{writes} 3<&{reads} 4>&99', "-"]
        super().__init__(stack, with_pipes + command, self.env, self.devtools.browser_ends)
        self.devtools.start()
        stack.callback(self.quit)
        self.first_tab = self.wait_until(lambda: self.tabs()[:1])[0]
        self._attach(self.first_tab)

    def _attach(self, tab: str) -> None:
        self.session = self.devtools.call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]

    def new_tab(self) -> None:
        """Calls go to the new one from now on."""
        self._attach(self.devtools.call("Target.createTarget", url="about:blank")["targetId"])

    def quit(self) -> None:
        if self.process.poll() is None:
            self.devtools.close()
            self.process.wait(TIMEOUT_S)

    def tabs(self) -> list[str]:
        targets = self.devtools.call("Target.getTargets")["targetInfos"]
        return [target["targetId"] for target in targets if target["type"] == "page"]

    def call(self, method: str, **parameters: Any) -> Json:
        return self.devtools.call(method, self.session, **parameters)

    def evaluate(self, script: str) -> Any:
        result = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)["result"]
        return result.get("value")

    @staticmethod
    def wait_until(condition: Any) -> Any:
        deadline = time.monotonic() + TIMEOUT_S
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise AssertionError("the browser never got there")
            time.sleep(0.05)
        return result

    def navigate(self, link: str) -> None:
        """Accepts the warning about a self-made certificate, as a player does once."""
        if self.call("Page.navigate", url=verbose(link)).get("errorText", "").startswith("net::ERR_CERT"):
            self.wait_until(lambda: self.evaluate("document.readyState == 'complete' && !!window['proceed-link']"))
            self.evaluate("window['proceed-link'].click()")

    def open(self, link: str) -> None:
        self.navigate(link)
        self.await_first_frame()
        self.take_keys()
        self.call("Page.bringToFront")

    def reload(self) -> None:
        self.press("F5")
        self.await_first_frame()

    def run_before_page(self, script: str) -> None:
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def status(self) -> str:
        """The sentence that takes the place of the loading bar."""
        return str(self.wait_until(lambda: self.evaluate("document.querySelector('#status p')?.innerText")))

    def await_first_frame(self) -> None:
        read = self._read
        self.expect("^first frame$")
        self._read = read

    def choose_file(self, control: str, file: Path) -> None:
        """Clicks a control that opens the browser's dialog, and chooses there."""
        self.call("Page.enable")
        self.call("Page.setInterceptFileChooserDialog", enabled=True)
        self.devtools.events.clear()
        self.click(control)
        opened = self.wait_until(lambda: [each for each in self.devtools.events if "fileChooser" in each["method"]])
        self.call("DOM.setFileInputFiles", files=[str(file)], backendNodeId=opened[0]["params"]["backendNodeId"])

    def become_phone(self, width: int, height: int, density: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=True)
        self.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.density = density

    def touch_control(self, name: str) -> tuple[int, int]:
        """Where one of the match's buttons is."""
        last = [match for line in self.lines if (match := re.search(rf"^touch (\d+),(\d+) {name}$", line))][-1]
        return int(last[1]), int(last[2])

    def tap(self, *places_px: tuple[int, int]) -> None:
        """All at one time, so that a slow test cannot turn a tap into a hold."""
        now = time.time()
        events: list[Json] = []
        for x, y in places_px:
            finger = {"x": x / self.density, "y": y / self.density}
            events.append({"type": "touchStart", "touchPoints": [finger], "timestamp": now})
            events.append({"type": "touchEnd", "touchPoints": [], "timestamp": now})
        self.devtools.call_each("Input.dispatchTouchEvent", self.session, events)

    def save_screenshot(self, file: Path) -> None:
        file.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


class Firefox(Browser):
    """Its player has already accepted the server's certificate."""

    PREFERENCES = {
        "devtools.console.stdout.content": True,
        "webgl.force-enabled": True,
        "layout.frame_rate": 30,
        "browser.shell.checkDefaultBrowser": False,
        "browser.aboutwelcome.enabled": False,
        "browser.preonboarding.enabled": False,
        "termsofuse.bypassNotification": True,
        "datareporting.policy.dataSubmissionEnabled": False,
        # So that it contacts nothing but the server, which it is given by its address.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }

    def __init__(self, stack: ExitStack, link: str, size: str = "640x400") -> None:
        home = temporary_folder(stack)
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in self.PREFERENCES.items()]
        (home / "user.js").write_text("".join(lines))
        server = urlsplit(link)
        certificate = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((server.hostname or "", server.port or 443)))
        digest = hashlib.sha256(certificate).digest().hex(":").upper()
        (home / "cert_override.txt").write_text(f"{server.netloc}:\tOID.2.16.840.1.101.3.4.2.1\t{digest}\t\n")
        self.env = open_display(stack, size) | {"HOME": str(home)}
        width, height = size.split("x")
        command = ["firefox-esr", "--no-remote", "--profile", str(home), "--width", width, "--height", height]
        super().__init__(stack, [*command, verbose(link)], self.env)
        self.expect("^first frame$")
        self._read = 0
        self.take_keys()
