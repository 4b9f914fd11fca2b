"""What a browser keeps: solo records, settings and replays."""

import unittest
from contextlib import ExitStack

from tests.e2e.driver import Server, temporary_folder
from tests.web.browsers import Chromium


def open_title(browser: Chromium, link: str) -> None:
    browser.open(link)
    browser.await_screen("lobby")
    browser.press("Escape")
    browser.await_screen("title")


class StorageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(ExitStack())
        self.link = f"https://{Server(self.stack).address}/"
        self.browser = Chromium(self.stack)
        open_title(self.browser, self.link)

    def test_a_solo_match_outlasts_the_browser_and_its_replay_goes_to_the_disk_and_back(self) -> None:
        self.browser.choose("Bot match")
        self.browser.expect("^play$")
        self.browser.press_until("space", "^receipt Saved")
        self.browser.quit()

        browser = Chromium(self.stack, home=self.browser.home)
        downloads = temporary_folder(self.stack)
        browser.devtools.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        open_title(browser, self.link)
        browser.choose("Replays")
        browser.expect("^table Replays: 1 rows$")
        browser.click("Row 0")
        browser.await_screen("replay")
        browser.click("Save")
        file = browser.wait_until(lambda: next(downloads.glob("versus-*.replay"), None))

        open_title(browser, self.link)
        browser.choose("Replays")
        browser.await_screen("records")
        browser.go_to("Tabs")
        browser.press("Right")
        browser.position_of("Row 0")
        not_a_replay = downloads / "letter.txt"
        not_a_replay.write_text("Dear Ada")
        for chosen, outcome in ((not_a_replay, "^notice letter.txt: "), (file, "^screen replay$")):
            browser.choose_file("Open a file", chosen)
            browser.expect(outcome)

    def test_solo_play_in_a_second_tab_waits_for_the_first(self) -> None:
        self.browser.choose("Bot match")
        self.browser.expect("^match versus")
        self.browser.new_tab()
        open_title(self.browser, self.link)
        self.browser.choose("Bot match")
        self.browser.expect("^failure Solo play is open in another tab")
        self.browser.next_focus()
        self.browser.devtools.call("Target.closeTarget", targetId=self.browser.first_tab)
        self.browser.choose("Try again")
        self.browser.expect("^match versus")
