"""What a command costs."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Cost:
    cpu: float
    wall: float
    mib: float


def once(command: Command) -> Cost:
    # A child's peak memory starts from its parent's, so a small program has to be the parent.
    with tempfile.NamedTemporaryFile("r") as figures:
        start = time.perf_counter()
        child = subprocess.Popen(["time", "-o", figures.name, "-f", "%M", *command], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
        if child.returncode:
            sys.exit(f"{command[0]} exited with {child.returncode}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(figures.read()) / 1024)


def side_by_side(*commands: Command, runs: int) -> list[Cost]:
    """The median of each command, taking turns so that a busy moment hits them alike."""
    rounds = [[once(command) for command in commands] for _ in range(runs + 1)][1:]
    middle = statistics.median
    return [
        Cost(middle(run.cpu for run in turns), middle(run.wall for run in turns), max(run.mib for run in turns))
        for turns in zip(*rounds, strict=True)
    ]
