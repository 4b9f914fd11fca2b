#!/usr/bin/env python3
"""Takes pictures of the real game under Xvfb. Needs ImageMagick.

With no options it renews those in docs/images. Run it from the top of the source tree, after ./dev build.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.e2e.driver import Client, Server, temporary_folder, write_settings  # noqa: E402

IN_THE_DOCS = ("title", "room", "versus", "royale", "race", "arena", "results")


class Studio:
    def __init__(self, stack: ExitStack, size: str, folder: Path, everything: bool) -> None:
        self.stack, self.size, self.folder, self.everything = stack, size, folder, everything

    def open(self, *options: str) -> Client:
        home = temporary_folder(self.stack)
        write_settings(home, 'name = "Ada"\n[play]\nbot_skill = 4\ntetris_hints_left = 0\nplatformer_hints_left = 0')
        return Client(self.stack, *options, home=home, size=self.size)

    def take(self, client: Client, name: str, after_s: float = 0.6) -> None:
        if not self.everything and name not in IN_THE_DOCS:
            return
        time.sleep(after_s)
        smaller = [] if self.everything else ["+dither", "-colors", "255", "-strip", "-quality", "95"]
        subprocess.run(["import", "-window", "root", *smaller, self.folder / f"{name}.png"], env=client.env, check=True)


def menus(studio: Studio) -> None:
    client = studio.open()
    client.arrive("title")
    studio.take(client, "title", 2)
    for control, screen in (("Play", "solo"), ("Host", "host"), ("Join", "join"), ("Records", "records")):
        client.click(control)
        client.arrive(screen)
        studio.take(client, screen)
        client.press("Escape")
        client.arrive("title")
    client.click("Settings")
    client.arrive("settings")
    for tab in ("handling", "controls", "display", "identity"):
        studio.take(client, tab)
        client.press("Right")


def watch_bots(studio: Studio, mode: str, bots: int) -> Client:
    """Bots play in a room, and the window only watches, so that the picture shows real play."""
    client = studio.open(Server(studio.stack).address, "--mode", mode)
    client.arrive("room")
    client.click("Member Ada")
    client.arrive("question")
    client.click("Only watch")
    client.arrive("room")
    for control in ["Add a bot", "Bot skill"] * bots if bots < 10 else ["Fill seats"]:
        client.click(control)
    client.expect(f"^members {bots + 1}$")
    client.click("Start now")
    client.expect("^play$")
    return client


def online(studio: Studio) -> None:
    address = Server(studio.stack).address
    ada = studio.open(address, "--mode", "arena")
    ada.arrive("room")
    bob = Client(studio.stack, address, "--name", "Zoë", "--mode", "arena")
    bob.arrive("room")
    bob.click("Chat")
    bob.enter("first to ten?")
    bob.click("Ready")
    ada.click("Add a bot")
    ada.expect("^members 3$")
    studio.take(ada, "room")
    ada.press("Escape")
    ada.arrive("lobby")
    studio.take(ada, "lobby")


def results(studio: Studio) -> None:
    client = watch_bots(studio, "versus", 4)
    client.seen("^match over$", 300)
    client.arrive("results")
    studio.take(client, "results", 1)
    client.click("Watch replay")
    client.arrive("replay")
    studio.take(client, "replay", 5)
    for screen in ("results", "room", "lobby"):
        client.press("Escape")
        client.arrive(screen)
    client.click("Records and replays")
    client.arrive("records")
    client.press("Right", "Right")
    client.expect("^table Replays")
    studio.take(client, "replays")


def match(mode: str, bots: int, after_s: float) -> Callable[[Studio], None]:
    return lambda studio: studio.take(watch_bots(studio, mode, bots), mode, after_s)


def pause(studio: Studio) -> None:
    client = studio.open("--mode", "sprint")
    client.expect("^play$")
    client.press("Escape")
    client.arrive("pause")
    studio.take(client, "pause")
    client.choose("Resume")
    client.press_until("space", "^match over$")
    client.arrive("results")
    studio.take(client, "solo-results")


SCENES: dict[str, Callable[[Studio], None]] = {
    "menus": menus,
    "online": online,
    "results": results,
    "pause": pause,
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
            SCENES[scene](Studio(stack, options.size, folder, options.all is not None))


if __name__ == "__main__":
    main()
