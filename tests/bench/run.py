#!/usr/bin/env python3
"""Measures the server and the game logic. Figures are for each player and second, and medians of the runs."""

import argparse
import resource
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from measure import Case, Figures, measure, measure_bare, measure_idle, measure_peer

HEADLINE = Case("arena", 4)
ROOM_SIZES = {"marathon": [1], "sprint": [1], "ultra": [1], "dig": [1], "practice": [1], "versus": [2, 8],
              "royale": [100], "race": [4, 128], "arena": [8, 16], "playground": [4, 16], "climb": [4, 16]}
PARTS = ["headline", "modes", "logic", "capacity"]


def summarise(runs: list[Figures]) -> Figures:
    """A drop or a desync in any run must show, so those are added up."""
    series = {name: [run[name] for run in runs] for name in runs[0]}
    return {name: sum(values) if name in ("dropped", "desyncs") else statistics.median(values)
            for name, values in series.items()}


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.peer: Figures = {}

    def report(self, name: object, take: Callable[[], Figures], runs: int | None = None) -> Figures:
        figures = summarise([take() for _ in range(runs or self.options.runs)])
        ratios = {f"{name}_of_peer": figures[name] / value for name, value in self.peer.items() if name in figures}
        print(f"{name}:", *(f"{key}={value:.4g}" for key, value in (figures | ratios).items()), flush=True)
        return figures

    def case(self, case: Case, seconds: int | None = None, runs: int | None = None) -> Figures:
        return self.report(case, partial(measure, self.options.build, case, seconds or self.options.seconds), runs)

    def headline(self) -> None:
        ours = self.case(HEADLINE)
        self.case(replace(HEADLINE, tls="on"))
        bare = self.report("bare sockets with the same packets",
                           partial(measure_bare, self.options.build, HEADLINE.players, ours, self.options.seconds))
        print(f"{HEADLINE}: cpu_us_of_bare={ours['cpu_us'] / bare['cpu_us']:.3g}")
        self.report("no rooms", partial(measure_idle, self.options.build, self.options.seconds), 1)

    def modes(self) -> None:
        for mode, sizes in ROOM_SIZES.items():
            for size in sizes:
                for tls in ("off", "on"):
                    self.case(Case(mode, size, 400 // size * size, tls))
        self.case(Case("arena", 4, 4))
        self.case(Case("arena", 4, 4, spectators=500))

    def logic(self) -> None:
        subprocess.run([self.options.build / "tests/bin/bench_micro"], check=True)

    def capacity(self) -> None:
        for players, tls in ((3000, "off"), (2000, "on")):
            self.case(replace(HEADLINE, players=players, tls=tls), self.options.capacity_seconds, 1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND", help="prints JSON with cpu_us_per_player_second and "
                        "down_bytes_per_second; figures are then also given as shares of its")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just these parts")
    parser.add_argument("--case", metavar="MODE,ROOM_SIZE,PLAYERS,TLS", help="run just this case")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--capacity-seconds", type=int, default=300)
    parser.add_argument("--build", type=Path, default=Path("build"))
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    bench = Bench(options)
    if options.peer:
        bench.peer = bench.report("peer", partial(measure_peer, options.peer))
    if options.case:
        mode, size, players, tls = options.case.split(",")
        bench.case(Case(mode, int(size), int(players), tls))
        return
    for part in options.only or PARTS:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
