#!/usr/bin/env python3
"""Measures the server and the game logic. Figures are for each player and second, and medians of the runs."""

import argparse
import resource
import statistics
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from measure import Case, Figures, measure, measure_bare, measure_idle, measure_peer

# Is given what its round has measured so far.
Job = Callable[[dict[str, Figures]], Figures]

HEADLINE = Case("arena", 4)
DESKTOPS = replace(HEADLINE, tls="on")
BROWSERS = replace(DESKTOPS, browser=True)
# The peer is measured again in each round of each row, because a machine's speed drifts.
ROOMS = [[("marathon", 1), ("sprint", 1), ("ultra", 1), ("dig", 1), ("practice", 1)],
         [("versus", 2), ("versus", 8), ("royale", 100)],
         [("race", 1), ("race", 8), ("race", 128)],
         [("arena", 8), ("arena", 16), ("playground", 1)],
         [("playground", 8), ("playground", 16), ("climb", 8), ("climb", 16)]]
PARTS = ["headline", "browsers", "modes", "spectators", "logic", "greedy", "capacity", "saturation"]


def summarise(runs: list[Figures]) -> Figures:
    """A drop or a desync in any run must show, so those are added up."""
    series = {name: [run[name] for run in runs] for name in runs[0]}
    return {name: sum(values) if name in ("dropped", "desyncs") else statistics.median(values)
            for name, values in series.items()}


def shares(figures: Figures, peer: Figures) -> Figures:
    return {f"{name}_of_peer": figures[name] / value for name, value in peer.items() if name in figures}


def report(name: object, figures: Figures) -> None:
    print(f"{name}:", *(f"{key}={value:.4g}" for key, value in figures.items()), flush=True)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options

    def jobs(self, *cases: Case) -> dict[str, Job]:
        def job(case: Case) -> Job:
            return lambda _: measure(self.options.build, case, self.options.seconds)
        return {str(case): job(case) for case in cases}

    def compare(self, jobs: dict[str, Job]) -> None:
        """Takes the jobs in turn, round after round. A ratio is of two figures from the same round."""
        rounds: list[dict[str, Figures]] = []
        for _ in range(self.options.runs):
            taken = {"peer": measure_peer(self.options.peer)} if self.options.peer else {}
            for name, job in jobs.items():
                figures = job(taken)
                taken[name] = figures | shares(figures, taken.get("peer", {}))
            rounds.append(taken)
        for name in rounds[0]:
            report(name, summarise([taken[name] for taken in rounds]))

    def beside_bare(self, case: Case) -> dict[str, Job]:
        def bare(taken: dict[str, Figures]) -> Figures:
            ours = taken[str(case)]
            figures = measure_bare(self.options.build, case.players, ours, self.options.seconds)
            return figures | {"server_cpu_of_bare": ours["cpu_us"] / figures["cpu_us"]}
        return self.jobs(case) | {"bare sockets": bare}

    def headline(self) -> None:
        self.compare(self.beside_bare(HEADLINE) | self.jobs(DESKTOPS, BROWSERS))
        report("no rooms", measure_idle(self.options.build, self.options.seconds))

    def browsers(self) -> None:
        """Runs both servers at once, so that whatever else the machine does slows them alike."""
        def side_by_side(_: dict[str, Figures]) -> Figures:
            with ThreadPoolExecutor() as pool:
                desktops, browsers = pool.map(lambda job: job({}), self.jobs(DESKTOPS, BROWSERS).values())
            return browsers | {f"{name}_of_desktop": browsers[name] / desktops[name]
                               for name in ("cpu_us", "down_bytes", "down_packets", "end_kb")}
        self.compare({str(BROWSERS): side_by_side})

    def modes(self) -> None:
        for row in ROOMS:
            self.compare(self.jobs(*(Case(mode, size, HEADLINE.players // size * size, tls)
                                     for mode, size in row for tls in ("off", "on"))))

    def spectators(self) -> None:
        self.compare(self.jobs(HEADLINE, replace(HEADLINE, spectators=500)))

    def logic(self) -> None:
        subprocess.run([self.options.build / "tests/bin/bench_micro"], check=True)

    def greedy(self) -> None:
        # Debian's Python has the protobuf package.
        subprocess.run(["unshare", "--map-root-user", "--net", "taskset", "-c", "1", "/usr/bin/python3", "-B", "-m",
                        "tests.bench.greedy.run", "--build", self.options.build], check=True)

    def capacity(self) -> None:
        for case in (replace(HEADLINE, players=3000), replace(HEADLINE, players=2000, tls="on")):
            report(case, measure(self.options.build, case, self.options.capacity_seconds))

    def saturation(self) -> None:
        """Adds players until ticks are late, or the players' own core cannot keep them playing."""
        for players in range(4000, 12_001, 1000):
            case = replace(HEADLINE, players=players)
            figures = measure(self.options.build, case, self.options.seconds)
            report(case, figures)
            if figures["p99_late_ms"] > 8 or figures["playing_share"] < 0.9 or figures["dropped"] > 0:
                return


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND", help="prints JSON with cpu_us_per_player_second and "
                        "down_bytes_per_second; figures are then also given as shares of its")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just these parts")
    parser.add_argument("--case", metavar="MODE,ROOM_SIZE,PLAYERS,TLS", help="run just this, beside bare sockets")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--capacity-seconds", type=int, default=300)
    parser.add_argument("--build", type=Path, default=Path("build"))
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    bench = Bench(options)
    if options.case:
        mode, size, players, tls = options.case.split(",")
        bench.compare(bench.beside_bare(Case(mode, int(size), int(players), tls)))
        return
    for part in options.only or PARTS:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
