#!/usr/bin/env python3
"""Takes pictures of the real game under Xvfb. Needs ImageMagick.

With no options it renews those in docs/images. Run it from the top of the source tree, after ./dev build and
./dev web.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.e2e.driver import Client, GameWindow, Server, temporary_folder, write_settings  # noqa: E402
from tests.web.browsers import Chromium  # noqa: E402

IN_THE_DOCS = ("title", "room", "versus", "royale", "race", "arena", "results", "phone-room", "phone-match")


class Screenshotter:
    def __init__(self, stack: ExitStack, size: str, folder: Path, everything: bool) -> None:
        self.stack, self.size, self.folder, self.everything = stack, size, folder, everything

    def open(self, *options: str) -> Client:
        home = temporary_folder(self.stack)
        write_settings(home, 'name = "Ada"\n[play]\nbot_skill = 4\ntetris_hints_left = 0\nplatformer_hints_left = 0')
        return Client(self.stack, *options, home=home, size=self.size)

    def take(self, client: GameWindow, name: str, after_s: float = 0.6) -> None:
        if not self.everything and name not in IN_THE_DOCS:
            return
        time.sleep(after_s)
        smaller = [] if self.everything else ["+dither", "-colors", "255", "-strip", "-quality", "95"]
        subprocess.run(["import", "-window", "root", *smaller, self.folder / f"{name}.png"], env=client.env, check=True)


def menus(shots: Screenshotter) -> None:
    client = shots.open()
    client.await_screen("title")
    shots.take(client, "title", 2)
    for control, screen in (("Play", "solo"), ("Host", "host"), ("Join", "join"), ("Records", "records")):
        client.click(control)
        client.await_screen(screen)
        shots.take(client, screen)
        client.press("Escape")
        client.await_screen("title")
    client.click("Settings")
    client.await_screen("settings")
    for tab in ("handling", "controls", "display", "identity"):
        shots.take(client, tab)
        client.press("Right")


def watch_bots(shots: Screenshotter, mode: str, bots: int) -> Client:
    """Bots play in a room, and the window only watches, so that the picture shows real play."""
    client = shots.open(Server(shots.stack).address, "--mode", mode)
    client.await_screen("room")
    client.click("Member Ada")
    client.await_screen("question")
    client.click("Only watch")
    client.await_screen("room")
    for control in ["Add a bot", "Bot skill"] * bots if bots < 10 else ["Fill seats"]:
        client.click(control)
    client.expect(f"^members {bots + 1}$")
    client.click("Start now")
    client.expect("^play$")
    return client


def online(shots: Screenshotter) -> None:
    address = Server(shots.stack).address
    ada = shots.open(address, "--mode", "arena")
    ada.await_screen("room")
    bob = Client(shots.stack, address, "--name", "Zoë", "--mode", "arena")
    bob.await_screen("room")
    bob.click("Chat")
    bob.enter("first to ten?")
    bob.click("Ready")
    ada.click("Add a bot")
    ada.expect("^members 3$")
    shots.take(ada, "room")
    ada.press("Escape")
    ada.await_screen("lobby")
    shots.take(ada, "lobby")


def results(shots: Screenshotter) -> None:
    client = watch_bots(shots, "versus", 4)
    client.seen("^match over$", 300)
    client.await_screen("results")
    shots.take(client, "results", 1)
    client.click("Watch replay")
    client.await_screen("replay")
    shots.take(client, "replay", 5)
    for screen in ("results", "room", "lobby"):
        client.press("Escape")
        client.await_screen(screen)
    client.click("Records and replays")
    client.await_screen("records")
    client.press("Right", "Right")
    client.expect("^table Replays")
    shots.take(client, "replays")


def match(mode: str, bots: int, after_s: float) -> Callable[[Screenshotter], None]:
    return lambda shots: shots.take(watch_bots(shots, mode, bots), mode, after_s)


def pause(shots: Screenshotter) -> None:
    client = shots.open("--mode", "sprint")
    client.expect("^play$")
    client.press("Escape")
    client.await_screen("pause")
    shots.take(client, "pause")
    client.choose("Resume")
    client.press_until("space", "^match over$")
    client.await_screen("results")
    shots.take(client, "solo-results")


def phone(shots: Screenshotter) -> None:
    browser = Chromium(shots.stack, size="390x720")
    browser.become_phone(390, 720, density=1)
    browser.open(f"https://{Server(shots.stack).address}/")
    for screen, control in (("lobby", "New room"), ("create", "Open the room"), ("room", "Add a bot")):
        browser.await_screen(screen)
        shots.take(browser, f"phone-{screen}")
        browser.tap(browser.position_of(control))
    shots.take(browser, "phone-room")
    browser.tap(browser.position_of("Ready"))
    browser.expect("^play$")
    for control, taps in (("shift_left", 4), ("shift_right", 4), ("shift_left", 0), ("turn_cw", 1)):
        time.sleep(2)
        browser.tap(*[browser.touch_control(control)] * taps, browser.touch_control("hard_drop"))
    shots.take(browser, "phone-match", 2)


SCENES: dict[str, Callable[[Screenshotter], None]] = {
    "menus": menus,
    "online": online,
    "results": results,
    "pause": pause,
    "phone": phone,
    "versus": match("versus", 2, 14),
    "royale": match("royale", 100, 16),
    "race": match("race", 6, 4),
    "arena": match("arena", 5, 8),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--all", metavar="FOLDER", type=Path, help="put every screen there, in full colour")
    parser.add_argument("--scene", action="append", choices=SCENES, help="only these")
    options = parser.parse_args()
    folder = options.all or Path("docs/images")
    folder.mkdir(parents=True, exist_ok=True)
    for scene in options.scene or SCENES:
        with ExitStack() as stack:
            SCENES[scene](Screenshotter(stack, options.size, folder, options.all is not None))


if __name__ == "__main__":
    main()
