"""Measures what one greedy address costs a server with default limits, beside 400 honest players.

Each address is one of the loopback device in a network namespace of its own, so run it through `./dev bench`.
"""

import argparse
import json
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.bench.greedy.clients import CONNECTIONS, KINDS, PING, ROUNDS_PER_SECOND, START, Act, Client, connect_kind, frame, game
from tests.bench.greedy.maps import write_levels
from tests.bench.measure import Figures, Server, cpu_us, late_ms_at_p99, running_server

HONEST_ADDRESSES = [f"127.0.1.{number}" for number in range(1, 5)]
GREEDY_ADDRESS, BOT_OWNER_ADDRESS = "127.0.2.1", "127.0.3.1"
BASELINE_S = 4
# Longer than the burst that a share allows.
WARM_UP_S = 8


class Run:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.greedy: list[tuple[Client, Act]] = []
        self.turn = 0
        # Its bots' pace shows in their piece counts, and its match runs until the server stops.
        self.bot_owner = Client((BOT_OWNER_ADDRESS, server.port), 30, parses=True)
        self.bot_owner.enter(create=game("practice"))
        self.bot_owner.send(frame(seats={}) + frame(add_bots={"count": 2, "skill": 3}))
        self.play(0.3)
        self.bot_owner.send(START)

    def keep_alive(self) -> None:
        self.turn += 1
        self.bot_owner.send(PING * (self.turn % ROUNDS_PER_SECOND == 0))
        self.bot_owner.update()

    def play(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (start := time.monotonic()) < end:
            self.keep_alive()
            for index, (client, act) in enumerate(self.greedy):
                act(client, self.turn + index)
                client.send(client.to_start * ((self.turn + index) % (2 * ROUNDS_PER_SECOND) == 0))
                client.update()
            time.sleep(max(0.0, start + 1 / ROUNDS_PER_SECOND - time.monotonic()))

    def totals(self) -> Figures:
        worlds = self.bot_owner.latest["state"].worlds
        return {"time": time.monotonic(), "cpu_us": cpu_us(self.server.pid),
                "bytes": self.server.traffic(f"dst {GREEDY_ADDRESS}")["bytes_sent"],
                "bot_pieces": sum(world.board.pieces for world in worlds) / len(worlds)}

    def measure(self, seconds: int) -> Figures:
        lateness, before = self.server.lateness(), self.totals()
        self.play(seconds)
        rate = {name: value - before[name] for name, value in self.totals().items()}
        rate = {name: value / rate["time"] for name, value in rate.items()}
        return rate | {"p99_late_ms": late_ms_at_p99(lateness, self.server.lateness())}


def store_a_huge_replay(run: Run) -> None:
    client = Client((GREEDY_ADDRESS, run.server.port), 600)
    client.enter(create=game("playground", "huge"))
    client.send(START + PING)
    run.greedy = [(client, lambda own, turn: own.send(PING * (turn % 60 == 0)))]
    run.play(12)
    client.socket.close()
    run.greedy = []


def measure_kinds(build: Path, levels: Path, kinds: list[str], seconds: int) -> Figures:
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (data / "levels").symlink_to(levels)
        with running_server(build, "on", {"bind": "all", "data-dir": data}) as server:
            run = Run(server)
            if "replays" in kinds:
                store_a_huge_replay(run)
            total_s = BASELINE_S + WARM_UP_S + seconds + 4
            loads = [stack.enter_context(subprocess.Popen(
                ["taskset", "-c", "1", build / "bin/stackrun-sim", "load", f"{address}:{server.port}", "--mode=arena",
                 "--players=100", "--room-size=4", f"--seconds={total_s}", "--json"],
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)) for address in HONEST_ADDRESSES]
            run.play(5)
            alone, alone_kb = run.measure(BASELINE_S), server.memory_kb()
            Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # The peak starts anew.
            started = time.monotonic()
            for kind in kinds:
                run.greedy += connect_kind((GREEDY_ADDRESS, server.port), kind, CONNECTIONS // len(kinds), run.keep_alive)
            run.play(WARM_UP_S - (time.monotonic() - started))
            beside = run.measure(seconds)
            peak_kb = float(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0])
            still_open = sum(client.open for client, _ in run.greedy)
            while any(load.poll() is None for load in loads):
                run.play(0.2)
            stopping = time.monotonic()
        stop_s = time.monotonic() - stopping
        reports = [json.loads(load.communicate()[0]) for load in loads]
        with closing(sqlite3.connect(data / "stackrun.db")) as database:
            saved = database.execute("SELECT count(*) FROM matches WHERE mode = 'practice' AND hash != 0").fetchone()[0]
    return {"percent_of_a_core": (beside["cpu_us"] - alone["cpu_us"]) / 1e4, "mb_per_s": beside["bytes"] / 1e6,
            "mb": (peak_kb - alone_kb) / 1e3, "p99_late_ms": beside["p99_late_ms"],
            "bot_pace": beside["bot_pieces"] / alone["bot_pieces"], "greedy_open": still_open,
            "honest_dropped": 400 - sum(report["players"] for report in reports),
            "stop_s": stop_s, "exit_code": server.process.returncode, "saved_at_stop": saved}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seconds", type=int, default=8)
    parser.add_argument("kinds", nargs="*", default=[*KINDS, "all"])
    options = parser.parse_args()
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for address in (*HONEST_ADDRESSES, GREEDY_ADDRESS, BOT_OWNER_ADDRESS):
        subprocess.run(["ip", "address", "add", f"{address}/32", "dev", "lo"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        write_levels(Path(folder, "levels"))
        for kind in options.kinds:
            figures = measure_kinds(options.build, Path(folder, "levels"), [*KINDS] if kind == "all" else [kind], options.seconds)
            print(f"{kind}:", *(f"{key}={value:.3g}" for key, value in figures.items()), flush=True)


if __name__ == "__main__":
    main()
