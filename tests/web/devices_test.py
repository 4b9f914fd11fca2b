"""A browser's keyboard, clipboard, gamepad, sound and screen."""

import subprocess
import unittest
from contextlib import ExitStack

from tests.e2e.driver import Client, Server
from tests.web.browsers import Chromium

FAKE_PAD = """
  window.pad = {index: 0, id: "pad", axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false}))};
  navigator.getGamepads = () => [pad];"""
NOTE_SOUNDS = """
  window.sounds = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    if (this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) sounds.push(this.loop);
    start.call(this);
  };"""
PAD_A, DPAD_DOWN = 0, 13


class DevicesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(ExitStack())
        self.server = Server(self.stack)
        self.browser = Chromium(self.stack)

    def open_lobby(self) -> None:
        self.browser.open(f"https://{self.server.address}/")

    def test_text_is_typed_composed_and_pasted_and_stays_text(self) -> None:
        browser = self.browser
        self.open_lobby()
        code = browser.open_room()
        browser.choose("Copy invite")
        browser.expect("^notice The link is copied")
        browser.go_to("Chat")
        browser.press("ctrl+v", "Return")
        self.assertEqual(browser.expect("^chat Player: (.*)")[1], f"https://{self.server.address}/#{code}")

        browser.xdotool("type", "--delay", 2, "<b>hi!")
        browser.press("BackSpace")
        browser.wait_until(lambda: browser.evaluate("window.text.value.trim() === ''"))
        for draft in ("n", "に", "にほ"):
            browser.call("Input.imeSetComposition", text=draft, selectionStart=len(draft), selectionEnd=len(draft))
        browser.call("Input.insertText", text="日本")
        browser.press("Return")
        self.assertEqual(browser.expect("^chat Player: (.*)")[1], "<b>hi日本")

    def test_keys_go_by_position_under_a_russian_layout(self) -> None:
        self.open_lobby()
        self.browser.open_room()
        self.browser.choose("Add a bot")
        self.browser.expect("^members 2$")
        self.browser.choose("Ready")
        self.browser.expect("^play$")
        subprocess.run(["setxkbmap", "ru"], env=self.browser.env, check=True)
        self.browser.press("Cyrillic_ie")  # Where T is, which opens the chat.
        self.browser.await_screen("chat")
        self.browser.press("Cyrillic_de", "Cyrillic_a", "Return")
        self.browser.expect("^chat Player: да$")

    def press_pad(self, button: int) -> None:
        for pressed in ("true", "false"):
            self.browser.evaluate(f"pad.buttons[{button}].pressed = {pressed}; new Promise(requestAnimationFrame)")

    def test_a_gamepad_works_the_menus(self) -> None:
        self.browser.run_before_page(FAKE_PAD)
        self.open_lobby()
        self.browser.await_screen("lobby")
        self.press_pad(DPAD_DOWN)
        self.browser.expect("^focus New room$")
        self.press_pad(PAD_A)
        self.browser.await_screen("create")

    def test_music_and_effects_play_after_the_first_key(self) -> None:
        self.browser.run_before_page(NOTE_SOUNDS)
        self.open_lobby()
        self.browser.await_screen("lobby")
        self.assertEqual(self.browser.evaluate("sounds"), [])

        def kinds_after_a_key() -> set[bool]:
            self.browser.press("Tab")
            return set(self.browser.evaluate("sounds"))

        self.browser.wait_until(lambda: kinds_after_a_key() == {True, False})

    def test_fullscreen_can_be_entered_again_after_the_browser_has_left_it(self) -> None:
        self.open_lobby()
        self.browser.await_screen("lobby")
        self.browser.press("Escape")
        self.browser.await_screen("title")
        for _ in range(2):
            self.browser.choose("Fullscreen")
            self.browser.wait_until(lambda: self.browser.evaluate("!!document.fullscreenElement"))
            self.browser.evaluate("document.exitFullscreen().then(() => new Promise(requestAnimationFrame))")

    def test_a_paired_browser_is_the_desktop_player_after_a_reload(self) -> None:
        desktop = Client(self.stack, self.server.address, "--name", "Ada")
        self.open_lobby()
        for window, choice in ((desktop, "Show a code"), (self.browser, "Enter a code")):
            window.await_screen("lobby")
            window.click("Profile")
            window.await_screen("profile")
            window.click(choice)
        self.browser.await_screen("pairing entry")
        self.browser.enter(desktop.expect("^pairing code (.*)")[1])
        self.browser.expect("^pair with Ada$")
        self.browser.click("Pair")
        self.browser.expect("^notice This device now plays as Ada")
        self.browser.reload()
        self.browser.open_room()
        self.browser.go_to("Chat")
        self.browser.enter("Hello")
        self.assertEqual(self.browser.expect("^chat (.*): Hello$")[1], "Ada")
