"""Times two things side by side, in turns, so that a busy machine slows both alike. Needs Linux."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: float
    theirs: float | None
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def ratio(self):
        return self.ours / self.theirs if self.theirs else self.ours

    @property
    def met(self):
        return (self.at_most is None or self.ratio <= self.at_most) and self.ratio >= (self.at_least or 0)

    def __str__(self):
        figures = f"{self.ours:,.1f} {self.unit}"
        if self.theirs:
            figures = f"{self.ours:,.1f} against {self.theirs:,.1f} {self.unit}, {self.ratio:.2f}x"
        goal = (
            f"at most {self.at_most}"
            if self.at_most
            else f"at least {self.at_least}"
            if self.at_least
            else ""
        )
        return f"{self.what}: {figures}" + (
            f" (goal {goal}: {'met' if self.met else 'MISSED'})" if goal else ""
        )


def seconds(work: Callable[[], object]):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(*works, rounds):
    """Each one's median, after a first round that warms the caches and compiles the bytecode."""
    times = [[work() for work in works] for _ in range(rounds + 1)][1:]
    return [median(column) for column in zip(*times, strict=True)]


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def process(*arguments, home=None, weighed=False):
    """Runs Python to its end. A `weighed` run is polled for its peak memory, so it should be a long one."""
    environment = os.environ | ({"GUIDE_HOME": str(home)} if home else {})
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    start, peak = time.perf_counter(), 0
    child = subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **quiet)
    while weighed and child.poll() is None:
        peak = max(peak, _peak_megabytes(child))
        time.sleep(0.02)
    assert child.wait() == 0, f"{arguments} failed"
    return Usage(time.perf_counter() - start, peak)


def on_a_terminal(steps, *arguments):
    """Types each step's keys into a real pseudo-terminal, and waits until its words are painted there."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (36, 120))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *arguments], env=os.environ | {"TERM": "xterm-256color"}, **streams
    )
    try:
        for keys, words in steps:
            os.write(ours, keys)
            painted = b""
            while words not in painted:
                assert time.perf_counter() - start < 30, f"{words} was never painted"
                painted += os.read(ours, 2**16) if select.select([ours], [], [], 1)[0] else b""
        return Usage(time.perf_counter() - start, _peak_megabytes(child))
    finally:
        child.kill()
        child.wait()
        os.close(ours)
        os.close(theirs)


def _peak_megabytes(child):
    """From /proc, because the figure that `wait4` gives starts at the parent's own peak."""
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{child.pid}/status").read_text(encoding="utf-8"))
    return int(found[1]) / 1024 if found else 0
