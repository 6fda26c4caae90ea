"""What the parts of the benchmark share. Each part yields pairs of a label and a figure."""

import json
import os
import shutil
import statistics
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from support.programs import installed

PINCITE = [installed("pincite-cli")]


@dataclass(frozen=True)
class Bench:
    folder: Path
    scratch: Path
    questions: list[dict]
    peer: list[str]
    model: str | None

    def fresh(self, name):
        shutil.rmtree(self.scratch / name, ignore_errors=True)
        return self.scratch / name

    def home(self, command=PINCITE):
        """A library that holds the folder."""
        home = self.scratch / ("pincite" if command == PINCITE else "peer")
        if not home.exists():
            run(command, home, "add", self.folder, "--json")
        return home

    def copy(self):
        return shutil.copytree(self.home(), self.fresh("copy"))

    def batch(self, count=None):
        file = self.scratch / "questions.jsonl"
        file.write_text("".join(f"{json.dumps(one)}\n" for one in self.some(count)))
        return file

    def some(self, count):
        return self.questions[:: max(1, len(self.questions) // count)][:count] if count else self.questions


@dataclass
class Run:
    seconds: float
    lines: list[tuple[float, dict]]  # each with the seconds since launch
    megabytes: float  # the most that the process and its children held together

    def last(self, event):
        return max((at for at, line in self.lines if line.get("event") == event), default=0.0)


def run(command, home, *arguments, memory=False):
    start, lines, peak = time.perf_counter(), [], [0.0]
    environment = {**os.environ, "PINCITE_HOME": str(home)}
    with subprocess.Popen([*command, *map(str, arguments)], env=environment, stdout=subprocess.PIPE) as child:
        if memory:
            threading.Thread(target=_watch_memory, args=[child, peak], daemon=True).start()
        for line in child.stdout:
            with suppress(ValueError):
                lines.append((time.perf_counter() - start, json.loads(line)))
    if child.returncode:
        raise SystemExit(f"{child.args} exited with {child.returncode}")
    return Run(time.perf_counter() - start, lines, peak[0])


def _watch_memory(child, peak):
    while child.returncode is None:
        with suppress(psutil.Error):
            family = [parent := psutil.Process(child.pid), *parent.children(recursive=True)]
            peak[0] = max(peak[0], sum(process.memory_info().rss for process in family) / 1e6)
        time.sleep(0.2)


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(seconds):
    ordered = sorted(seconds)
    return f"median {statistics.median(ordered):.2f} s, 95th percentile {ordered[int(0.95 * len(ordered))]:.2f} s"


def beside(ours, peers):
    return f"{ours:.2f} s" + (f", peer {peers:.2f} s: {peers / ours:.1f} times faster" if peers else "")
