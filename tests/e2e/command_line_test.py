"""What the program does with its options, with files that are broken, and with no display."""

import os
import subprocess
import unittest
from contextlib import ExitStack

from tests.e2e.driver import BIN, Client, settings_file, temporary_folder, write_settings
from tests.e2e.maps import SPAWN, finish_at, write_map


def run_without_display(*options: str) -> subprocess.CompletedProcess[str]:
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return subprocess.run([BIN / "stackrun", *options], env=env, capture_output=True, text=True, timeout=60)


def run_to_the_finish(client: Client) -> None:
    client.expect("^play$")
    client.xdotool("keydown", "Right")
    client.expect("^match over$")
    client.xdotool("keyup", "Right")


class CommandLineTest(unittest.TestCase):
    def test_bad_input_gets_one_sentence(self) -> None:
        for options, cause in (("", "no display"), ("--mode chess", "no mode"), ("host:99999", "port")):
            result = run_without_display(*options.split())
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, rf"\Astackrun: .*{cause}.*\n\Z")

    def test_help_and_version_need_no_display(self) -> None:
        self.assertIn("--replay", run_without_display("--help").stdout)
        self.assertRegex(run_without_display("--version").stdout, r"^stackrun \d+\.\d+")

    def test_a_damaged_settings_file_is_reported_and_kept(self) -> None:
        with ExitStack() as stack:
            home = temporary_folder(stack)
            write_settings(home, "name = Ada")
            damaged = settings_file(home).read_bytes()
            client = Client(stack, "--mode", "sprint", "--name", "Bob", home=home)
            client.expect("^notice .*settings.toml, line 2")
            client.expect("^match sprint ")
            client.stop()
            self.assertEqual(settings_file(home).read_bytes(), damaged)

    def test_a_level_is_played_again_when_saved_and_its_best_run_returns_as_a_ghost(self) -> None:
        with ExitStack() as stack:
            file = write_map(temporary_folder(stack) / "draft.tmx", SPAWN, finish_at(280))
            client = Client(stack, "--level", str(file))
            client.expect("^match race ")
            file.write_text("<map")
            client.expect("^failure .*draft.tmx")
            write_map(file, SPAWN, finish_at(64))
            client.expect("^match race ")
            run_to_the_finish(client)
            client.expect("^receipt Saved. A new personal best")
            client.stop()

            Client(stack, "--level", str(file), home=client.home).expect("^ghost$")
