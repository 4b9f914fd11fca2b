"""Every screen of the real window, by keyboard alone."""

import unittest
from contextlib import ExitStack
from pathlib import Path

from tests.e2e.driver import Client, Server, settings_file, temporary_folder


def back_to(client: Client, screen: str) -> None:
    client.press("Escape")
    client.await_screen(screen)


class KeyboardTest(unittest.TestCase):
    def test_solo_play_results_replays_and_records(self) -> None:
        with ExitStack() as stack:
            client = Client(stack)
            client.await_screen("title")
            client.choose("Play")
            client.await_screen("solo")
            client.press("Return")
            client.expect("^match marathon ")
            client.press("Escape")
            client.await_screen("pause")
            client.choose("Restart")
            client.expect("^play$")
            client.press_until("space", "^match over$")
            client.await_screen("results")
            client.position_of("Watch replay")

            client.choose("Watch replay")
            client.await_screen("replay")
            client.go_to("Seek")
            client.press("Left")
            client.expect(r"^tick \d+")
            client.choose("Save")
            saved = Path(client.expect("^notice Saved as (.*)")[1])
            back_to(client, "results")
            client.choose("Watch replay")
            client.await_screen("replay")
            client.choose("Save")
            self.assertNotEqual(Path(client.expect("^notice Saved as (.*)")[1]), saved)
            back_to(client, "results")
            back_to(client, "solo")
            back_to(client, "title")

            client.choose("Records")
            client.await_screen("records")
            for tab in ("Your bests", "History: [1-9]", "Leaderboards", "Ratings", "Replays: [1-9]"):
                client.expect(f"^table {tab}")
                client.press("Right")
            client.choose("Row 0")
            client.await_screen("replay")
            back_to(client, "records")
            back_to(client, "title")
            client.choose("Quit")
            self.assertEqual(client.process.wait(60), 0)

            saved.write_bytes(saved.read_bytes()[:-30])
            viewer = Client(stack, "--replay", str(saved))
            viewer.expect("^notice This replay is cut off")
            viewer.expect("^replay cut off$")

    def test_settings_are_changed_and_saved(self) -> None:
        with ExitStack() as stack:
            client = Client(stack)
            client.await_screen("title")
            client.choose("Settings")
            client.await_screen("settings")
            client.go_to(r"Auto-shift delay \(DAS\)", "Down")
            client.press("Left", "Left")
            client.go_to("Tabs", "Up")
            client.press("Right")
            client.choose("hard_drop")
            client.expect("^screen binding$")
            client.press("v")
            client.await_screen("settings")
            client.go_to("Tabs", "shift+Tab")
            client.press("Right")
            client.choose("Colour-blind patterns")
            client.go_to("Tabs", "shift+Tab")
            client.press("Right")
            client.choose("Export")
            client.expect("^notice Your key is in ")
            client.stop()
            saved = settings_file(client.home).read_text()
            self.assertIn("das_ms = 165", saved)
            self.assertIn("patterns = true", saved)
            self.assertRegex(saved, r"hard_drop = .*'V'")

    def test_joining_a_server_with_a_password_and_noticing_its_new_certificate(self) -> None:
        with ExitStack() as stack:
            server = Server(stack, "--password", "sesame")
            client = Client(stack)
            client.await_screen("title")
            client.choose("Join")
            client.await_screen("join")
            client.enter(server.address)
            client.expect("^failure .*password")
            client.expect("^focus Password$")
            client.enter("sesame")
            client.await_screen("lobby")
            client.choose("Ranked duel")
            client.await_screen("entering")
            back_to(client, "lobby")
            client.choose("Quick play")
            client.await_screen("room")
            client.go_to("Chat")
            client.enter("good luck")
            client.expect("^chat Player: good luck$")
            client.choose("Member Player")
            client.await_screen("question")
            back_to(client, "room")
            back_to(client, "lobby")
            back_to(client, "join")

            server.stop()
            Server(stack, data=temporary_folder(stack), port=server.port)
            client.press("Return")
            client.expect("^focus Go back$")
            client.choose("Trust the new one")
            client.await_screen("lobby")

    def test_hosting_a_match_with_a_bot_and_chatting_in_it(self) -> None:
        with ExitStack() as stack:
            client = Client(stack)
            client.await_screen("title")
            client.choose("Host")
            client.await_screen("host")
            client.choose("Open the room")
            client.await_screen("room")
            client.choose("Add a bot")
            client.expect("^members 2$")
            client.choose("Ready")
            client.expect("^match versus with 2 seats")
            client.press("t")
            client.await_screen("chat")
            client.enter("hello")
            client.expect("^chat Player: hello$")
            client.press("Escape")
            client.await_screen("pause")
            client.choose("End the match")
            client.await_screen("room")
            back_to(client, "title")
