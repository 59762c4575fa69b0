"""Times two things side by side, in turns, so that a busy machine slows both alike. Needs POSIX."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Callable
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


def process(*arguments, home=None):
    """Runs Python to its end."""
    environment = os.environ | ({"GUIDE_HOME": str(home)} if home else {})
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=environment,
    )
    code, megabytes = _reap(child)
    assert code == 0, f"{arguments} exited {code}"
    return Usage(time.perf_counter() - start, megabytes)


def on_a_terminal(steps, *arguments):
    """Types each step's keys into a real pseudo-terminal, and waits until its words are painted there."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (36, 120))
    start = time.perf_counter()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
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
        took = time.perf_counter() - start
    finally:
        os.kill(child.pid, signal.SIGKILL)
        _, megabytes = _reap(child)
        os.close(ours)
        os.close(theirs)
    return Usage(took, megabytes)


def _reap(child):
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
