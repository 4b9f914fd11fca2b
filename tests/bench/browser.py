"""What the page costs a browser: to load it, and for each frame. From the top of the repository, after `./dev web`:

/usr/bin/python3 -m tests.bench.browser
"""

import statistics
import time
from contextlib import ExitStack

from tests.e2e.driver import Server
from tests.web.browsers import Chromium
from tests.web.lag_proxy import LagProxy
from tests.web.spectator import Spectator

RUNS = 3
MEASURED_S = 20
# Times all that the page does in each frame's callback, its WebGL calls included, and in each message of solo play's
# server. A callback may also wait for the graphics process, which here draws in software.
TIME_CALLBACKS = """
  window.spent = {frame: [], solo: []};
  const timed = (kind, work) => (...values) => {
    const start = performance.now();
    work(...values);
    spent[kind].push(performance.now() - start);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (work) => request(timed("frame", work));
  const listen = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage").set;
  Object.defineProperty(MessagePort.prototype, "onmessage", {set(work) { listen.call(this, timed("solo", work)); }});"""


def cpu_by_process(browser: Chromium) -> dict[int, tuple[str, float]]:
    processes = browser.devtools.call("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: (process["type"], process["cpuTime"]) for process in processes}


def measure_visits() -> list[dict[str, float]]:
    """From opening a room's link to being seated, on a first visit and a second."""
    with ExitStack() as stack:
        server = Server(stack)
        proxy = LagProxy(stack, int(server.port))
        browser = Chromium(stack, size="1280x720")
        browser.navigate(f"https://127.0.0.1:{proxy.port}/no-such-page")
        visits = []
        for _ in range(2):
            browser.call("Page.navigate", url="about:blank")
            time.sleep(3)
            code = Spectator(stack, server, "versus").code
            proxy.bytes_down, before, start = 0, cpu_by_process(browser), time.monotonic()
            browser.navigate(f"https://127.0.0.1:{proxy.port}/#{code}")
            browser.expect("^screen room$")
            wall_s = time.monotonic() - start
            spent = [(kind, cpu - before.get(pid, ("", 0))[1]) for pid, (kind, cpu) in cpu_by_process(browser).items()]
            visits.append({"bytes": proxy.bytes_down, "wall_s": wall_s, "cpu_s": sum(cpu for _, cpu in spent),
                           "of_which_graphics_s": sum(cpu for kind, cpu in spent if kind == "GPU")})  # fmt: skip
    return visits


def time_frames(browser: Chromium) -> dict[str, float]:
    browser.expect("^match royale with 100 seats$")
    browser.expect("^play$")
    browser.evaluate("spent.frame.length = spent.solo.length = 0")
    for _ in range(MEASURED_S // 2):
        browser.press("Left", "Up", "Right")
        time.sleep(2)
    spent = browser.evaluate("spent")
    return {"frames_per_s": len(spent["frame"]) / MEASURED_S, "median_ms": statistics.median(spent["frame"]),
            "p95_ms": statistics.quantiles(spent["frame"], n=20)[-1],
            "solo_server_ms_per_s": sum(spent["solo"]) / MEASURED_S}  # fmt: skip


def measure_royale(online: bool) -> dict[str, float]:
    with ExitStack() as stack:
        server = Server(stack, "--max-per-address", "512")
        browser = Chromium(stack)
        browser.run_before_page(TIME_CALLBACKS)
        if online:
            spectator = Spectator(stack, server, "royale", state_every_ticks=60)
            browser.open(f"https://{server.address}/#{spectator.code}")
            browser.await_screen("room")
            spectator.send(add_bots={"count": 99, "skill": 2})
            browser.expect("^members 101$")
            spectator.send(start={})
        else:
            browser.open(f"https://{server.address}/")
            browser.await_screen("lobby")
            browser.press("Escape")
            browser.await_screen("title")
            browser.choose("Bot royale")
        figures = time_frames(browser)
    return figures


def report(name: str, runs: list[dict[str, float]]) -> None:
    print(f"{name}:", *(f"{key}={statistics.median(run[key] for run in runs):.7g}" for key in runs[0]), flush=True)


def main() -> None:
    for name, runs in zip(("first visit", "second visit"), zip(*(measure_visits() for _ in range(RUNS)))):
        report(name, list(runs))
    for name, online in (("royale on a server", True), ("royale in the page", False)):
        report(name, [measure_royale(online)])


if __name__ == "__main__":
    main()
