"""Measures what simulated clients on real sockets cost a real server. It needs Linux and two cores."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

Figures = dict[str, float]

HIGH_LIMITS = {"max-per-address": 15_000, "max-connections": 15_000, "max-rooms": 4000}


@dataclass(frozen=True)
class Case:
    mode: str
    room_size: int
    players: int = 400
    tls: str = "off"
    spectators: int = 0
    browser: bool = False

    def __str__(self) -> str:
        watched = f" +{self.spectators} watching" if self.spectators else ""
        return f"{self.mode} {self.players}/{self.room_size}{watched} tls {self.tls}" + (" in browsers" if self.browser else "")


def cpu_us(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e3


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[bytes]"
    port: int
    http_port: int

    @property
    def pid(self) -> int:
        return self.process.pid

    def memory_kb(self) -> float:
        return float(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0])

    def traffic(self, condition: str = "") -> Figures:
        """As the kernel counts it, so with what TLS adds."""
        table = subprocess.check_output(["ss", "-Htin", "state", "established", f"sport = :{self.port} {condition}"],
                                        text=True)
        fields = ("bytes_sent", "data_segs_out", "data_segs_in")
        return {field: sum(map(int, re.findall(rf" {field}:(\d+)", table))) for field in fields}

    def lateness(self) -> dict[float, float]:
        """How many room ticks had sent everything within each number of seconds of their deadline."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        text = direct.open(f"http://127.0.0.1:{self.http_port}/metrics").read().decode()
        buckets = re.findall(r'tick_lateness_seconds_bucket\{le="(.*)"\} (\d+)', text)
        return {float(bound): float(count) for bound, count in buckets}


def late_ms_at_p99(before: dict[float, float], after: dict[float, float]) -> float:
    ticks = {bound: count - before[bound] for bound, count in after.items()}
    return 1e3 * min(bound for bound, count in ticks.items() if count >= 0.99 * max(ticks.values()))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def running_server(build: Path, tls: str, settings: Mapping[str, object]) -> Iterator[Server]:
    port, http_port = free_port(), free_port()
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "w") as log:
        options = {"bind": "127.0.0.1", "port": port, "http-port": http_port, "data-dir": Path(folder, "data"),
                   "threads": 1, "tls": tls, **settings}
        command = ["taskset", "-c", "0", str(build / "bin/stackrun-server")]
        process = subprocess.Popen(command + [f"--{name}={value}" for name, value in options.items()],
                                   stdout=log, stderr=log)
        try:
            while "listening on" not in Path(log.name).read_text():
                if process.poll() is not None:
                    raise RuntimeError(Path(log.name).read_text())
                time.sleep(0.02)
            yield Server(process, port, http_port)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait()


def measure(build: Path, case: Case, seconds: int) -> Figures:
    with running_server(build, case.tls, HIGH_LIMITS) as server:
        empty_kb = server.memory_kb()
        options = {"mode": case.mode, "players": case.players, "room-size": case.room_size, "tls": case.tls,
                   "spectators": case.spectators, "seconds": seconds + 1, "seed": int.from_bytes(os.urandom(3), "big")}
        command = ["taskset", "-c", "1", str(build / "bin/stackrun-sim"), "load", f"127.0.0.1:{server.port}", "--json"]
        command += ["--browser"] if case.browser else []
        load = subprocess.Popen(command + [f"--{name}={value}" for name, value in options.items()],
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        assert load.stderr is not None
        if "are playing" not in (first_line := load.stderr.readline()):
            raise RuntimeError(f"{case}: {first_line}")

        traffic_before, lateness_before = server.traffic(), server.lateness()
        start, cpu_before = time.monotonic(), [cpu_us(server.pid), cpu_us(load.pid)]
        time.sleep(seconds / 2)
        halfway_kb = server.memory_kb()
        time.sleep(seconds / 2)
        server_us, load_us = cpu_us(server.pid) - cpu_before[0], cpu_us(load.pid) - cpu_before[1]
        elapsed = time.monotonic() - start
        player_seconds = elapsed * case.players
        late_ms = late_ms_at_p99(lateness_before, server.lateness())
        traffic = {field: (count - traffic_before[field]) / player_seconds for field, count in server.traffic().items()}
        full_kb = server.memory_kb()
        report = json.loads(load.communicate()[0])

    connections = case.players + case.spectators
    return {
        "cpu_us": server_us / player_seconds,
        "server_core": server_us / elapsed / 1e6,
        "players_core": load_us / elapsed / 1e6,
        "down_bytes": traffic["bytes_sent"],
        "down_packets": traffic["data_segs_out"],
        "up_packets": traffic["data_segs_in"],
        "p99_late_ms": late_ms,
        "halfway_kb": (halfway_kb - empty_kb) / connections,
        "end_kb": (full_kb - empty_kb) / connections,
        "playing_share": report["playing_share"],
        "late_input_share": report["late_inputs"] / report["inputs"],
        "dropped": case.players - report["players"],
        "desyncs": report["desyncs"],
    }


def measure_idle(build: Path, seconds: int) -> Figures:
    with running_server(build, "on", HIGH_LIMITS) as server:
        time.sleep(1)
        before = cpu_us(server.pid)
        time.sleep(seconds)
        return {"percent_of_a_core": (cpu_us(server.pid) - before) / seconds / 1e4}


def measure_bare(build: Path, players: int, like: Figures, seconds: int) -> Figures:
    packet_bytes = round(like["down_bytes"] / like["down_packets"])
    arguments = [players, like["down_packets"], packet_bytes, like["up_packets"], seconds]
    report = json.loads(subprocess.check_output([str(build / "tests/bin/bench_bare"), *map(str, arguments)]))
    each_us = float(report["cpu_us_per_player_second"])
    return {"cpu_us": each_us, "us_per_send": each_us / like["down_packets"]}


def measure_peer(command: str) -> Figures:
    report = json.loads(subprocess.check_output(command, shell=True, text=True).splitlines()[-1])
    return {"cpu_us": report["cpu_us_per_player_second"], "down_bytes": report["down_bytes_per_second"]}
