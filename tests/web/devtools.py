"""Chromium's DevTools protocol, over the pair of pipes of --remote-debugging-pipe."""

import json
import os
import queue
import threading
from typing import Any

from tests.e2e.driver import TIMEOUT_S

Json = dict[str, Any]


class DevTools:
    def __init__(self) -> None:
        browser_reads, self._requests = os.pipe()
        self._replies, browser_writes = os.pipe()
        self.browser_ends = (browser_reads, browser_writes)
        self.events: list[Json] = []
        self._results: queue.Queue[Json] = queue.Queue()

    def start(self) -> None:
        """Once the browser has been given its ends."""
        for end in self.browser_ends:
            os.close(end)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        unread = b""
        while chunk := os.read(self._replies, 1 << 20):
            *whole, unread = (unread + chunk).split(b"\0")
            for message in map(json.loads, whole):
                if "id" in message:
                    self._results.put(message)
                else:
                    self.events.append(message)
        os.close(self._replies)

    def call(self, method: str, session: str | None = None, **parameters: Any) -> Json:
        return self.call_each(method, session, [parameters])[0]

    def call_each(self, method: str, session: str | None, parameter_sets: list[Json]) -> list[Json]:
        """Sends them all before it waits for any."""
        for number, parameters in enumerate(parameter_sets):
            request = {"id": number, "method": method, "params": parameters} | ({"sessionId": session} if session else {})
            os.write(self._requests, json.dumps(request).encode() + b"\0")
        replies = [self._results.get(timeout=TIMEOUT_S) for _ in parameter_sets]
        for reply in replies:
            if "error" in reply:
                raise RuntimeError(f"{method}: {reply['error']['message']}")
        return [reply["result"] for reply in replies]

    def close(self) -> None:
        """The browser quits when its pipe closes."""
        os.close(self._requests)
