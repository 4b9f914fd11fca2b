"""Starts Stackrun's programs, each window on a display of its own, and follows them through their logs."""

import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

BIN = Path(os.environ.get("STACKRUN_BIN_DIR", "build/bin")).resolve()
# Only a failing test waits this long.
TIMEOUT_S = float(os.environ.get("STACKRUN_E2E_TIMEOUT_S", "120"))


class Program:
    """A running program. `expect` reads its output once, in order."""

    def __init__(
        self, stack: ExitStack, command: Sequence[str], env: dict[str, str] | None = None, pass_fds: Sequence[int] = ()
    ) -> None:
        self.lines: list[str] = []
        self._read = 0
        self._ended = False
        self._new_line = threading.Condition()
        self.process = stack.enter_context(
            subprocess.Popen(
                command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", pass_fds=pass_fds
            )
        )
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()
        stack.callback(self.stop)

    def text_of(self, line: str) -> str:
        return line.removeprefix("stackrun: ")

    def _listen(self) -> None:
        assert self.process.stdout is not None
        for line in self.process.stdout:
            with self._new_line:
                self.lines.append(self.text_of(line.rstrip("\n")))
                self._new_line.notify_all()
        with self._new_line:
            self._ended = True
            self._new_line.notify_all()

    def seen(self, pattern: str, within_s: float) -> re.Match[str] | None:
        """The next line that matches, if one comes in time. Otherwise nothing counts as read."""
        deadline = time.monotonic() + within_s
        index = self._read
        with self._new_line:
            while self._new_line.wait_for(lambda: index < len(self.lines) or self._ended, deadline - time.monotonic()):
                if index == len(self.lines):
                    break
                index += 1
                if match := re.search(pattern, self.lines[index - 1]):
                    self._read = index
                    return match
        return None

    def expect(self, pattern: str) -> re.Match[str]:
        if match := self.seen(pattern, TIMEOUT_S):
            return match
        log = [line for line in self.lines if line and not line.startswith("control ")]
        raise AssertionError(f"no line matched {pattern!r}; the log ends:\n" + "\n".join(log[-30:]))

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self._listener.join()


def temporary_folder(stack: ExitStack) -> Path:
    return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stackrun-")))


class Server(Program):
    def __init__(self, stack: ExitStack, *options: str, data: Path | None = None, port: str = "0") -> None:
        data = data or temporary_folder(stack)
        command = ["--bind", "127.0.0.1", "--port", port, "--http-port", "0", "--threads", "1", "--data-dir", str(data)]
        super().__init__(stack, [str(BIN / "stackrun-server"), *command, *options])
        self.address, self.port = self.expect(r"listening on (127\.0\.0\.1:(\d+))").groups()


def open_display(stack: ExitStack, size: str) -> dict[str, str]:
    """Gives the environment for a program that is to use it."""
    display = Program(stack, ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"])
    return os.environ | {"DISPLAY": ":" + display.expect(r"^\d+$")[0], "LP_NUM_THREADS": "0"}


class GameWindow(Program):
    """The game, filling a display of its own, and driven with real keys."""

    env: dict[str, str]
    focus = ""

    def xdotool(self, *arguments: str | int) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True, timeout=TIMEOUT_S)

    def press(self, *keys: str) -> None:
        self.xdotool("key", "--delay", 2, *keys)

    def enter(self, text: str) -> None:
        self.xdotool("type", "--delay", 2, text)
        self.press("Return")

    def press_until(self, key: str, pattern: str) -> re.Match[str]:
        for _ in range(int(TIMEOUT_S * 10)):
            self.press(key)
            if match := self.seen(pattern, 0.1):
                return match
        return self.expect(pattern)

    def await_screen(self, screen: str) -> None:
        """Waits until this screen opens, or is uncovered, and takes keys."""
        self.expect(f"^screen {screen}$")
        self.next_focus()

    def next_focus(self) -> None:
        self.focus = self.expect("^focus (.*)")[1]

    def go_to(self, control: str, key: str = "Tab") -> None:
        for _ in range(60):
            if re.fullmatch(control, self.focus):
                return
            self.press(key)
            self.next_focus()
        raise AssertionError(f"{key} never reached {control!r}")

    def choose(self, control: str) -> None:
        self.go_to(control)
        self.press("Return")

    def open_room(self) -> str:
        """From a server's list of rooms. Gives its code."""
        self.await_screen("lobby")
        self.choose("New room")
        self.await_screen("create")
        self.choose("Open the room")
        code = self.expect(r"^room (\w+)")[1]
        self.await_screen("room")
        return code

    def position_of(self, control: str) -> tuple[int, int]:
        """Where a control of the present screen is, once it is there."""
        pattern = rf"^control (\d+),(\d+) {control}$"
        opened = max(index for index, line in enumerate(self.lines) if line.startswith("screen "))
        known = [match for line in self.lines[opened:] if (match := re.search(pattern, line))]
        match = known[-1] if known else self.expect(pattern)
        return int(match[1]), int(match[2])

    def click(self, control: str) -> None:
        self.xdotool("mousemove", *self.position_of(control), "click", 1)


class Client(GameWindow):
    """The desktop's game. Its settings and data are under `home`."""

    def __init__(self, stack: ExitStack, *options: str, home: Path | None = None, size: str = "480x270") -> None:
        self.home = home or temporary_folder(stack)
        self.width, self.height = map(int, size.split("x"))
        self.env = open_display(stack, size) | {
            "XDG_CONFIG_HOME": str(self.home / "config"),
            "XDG_DATA_HOME": str(self.home / "data"),
            "ALSOFT_DRIVERS": "none",
            "ASAN_OPTIONS": "detect_leaks=0",  # A library that is unloaded at exit loses a few bytes.
        }
        # Software OpenGL is slow, and a capped window leaves time for the others.
        if not settings_file(self.home).exists():
            write_settings(self.home, "")
        command = ["--verbose", "--size", size, "--bind", "127.0.0.1", "--port", "0"]
        super().__init__(stack, [str(BIN / "stackrun"), *command, *options], self.env)
        self.expect("^first frame$")
        self._read = 0


def settings_file(home: Path) -> Path:
    return home / "config/stackrun/settings.toml"


def write_settings(home: Path, toml: str) -> None:
    settings_file(home).parent.mkdir(parents=True, exist_ok=True)
    settings_file(home).write_text(f"display.frame_cap = 30\n{toml}\n")
