#!/usr/bin/env python3
"""Runs mqdoctor, ripgrep and lnav side by side on long logs, and prints the figures as markdown."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from scaling import GROWTHS
from workloads import Recording, stretch

ROOT = Path(__file__).resolve().parent.parent
MQDOCTOR = ROOT / "target/release/mqdoctor"
LINES_THAT_MATTER = (
    "Flush data to disk|in lock cost|not in lock|CommitLog#putMessage|PAGECACHERT|Stats In One Minute|Send Queue Size"
    "|broker busy|system busy|Pause |GC pause|threads were stopped|Shrinking ISR|Fencing broker|Got error produce"
)
COUNT_BY_LEVEL = ";select log_level, count(*) from all_logs group by 1"
RUNS = 5

Command = Sequence[str | Path]


@dataclass
class Workload:
    name: str
    recording: str
    hours: int
    repeat_fault: bool
    only: str = ""


WORKLOADS = [
    Workload("quiet week", "rmq-slow-disk-5.3.3", 168, repeat_fault=False),
    Workload("error storm", "rmq-slow-disk-4.5.2", 12, repeat_fault=True),
    Workload("Kafka week", "kafka-slow-disk-2.2.1", 168, repeat_fault=True),
    Workload("one GC log", "rmq-gc-pause-4.9.4", 48, repeat_fault=True, only="mq-1/.*_gc_"),
]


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


def side_by_side(*commands: Command) -> list[Cost]:
    """The median of each command, taking turns so that a busy moment hits them alike."""
    rounds = [[once(command) for command in commands] for _ in range(RUNS + 1)][1:]
    middle = statistics.median
    return [
        Cost(middle(run.cpu for run in runs), middle(run.wall for run in runs), max(run.mib for run in runs))
        for runs in zip(*rounds, strict=True)
    ]


def built(folder: Path, build: Callable[[Path], object]) -> Path:
    """Builds an input once. A build that was interrupted is not mistaken for a whole one."""
    if not folder.exists():
        draft = folder.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        build(draft)
        draft.rename(folder)
    return folder


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def check_diagnosis(logs: Path, recording: Recording) -> None:
    hosts = json.loads(subprocess.check_output([MQDOCTOR, logs, "--format", "json"]))["hosts"]
    found = [(host["name"], host["findings"][0]["cause"]) for host in hosts if host["findings"]]
    wanted = [(fault["host"], fault["cause"]) for fault in recording.truth["faults"]]
    if found != wanted:
        sys.exit(f"{logs}: the diagnosis is {found}, not {wanted}")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*titles: str) -> None:
    print()
    row(*titles)
    row("---", *["--:"] * (len(titles) - 1))


def against_peers(work: Path, with_lnav: bool) -> None:
    table("Workload", "MiB", "CPU", "Wall", "Peak MiB", "CPU ÷ ripgrep's", "lnav's wall ÷ ours", "1 thread ÷ 2")
    for load in WORKLOADS:
        recording = Recording.named(load.recording)
        build = partial(stretch, recording, hours=load.hours, repeat_fault=load.repeat_fault, only=load.only)
        logs = built(work / load.name.replace(" ", "-"), build)
        check_diagnosis(logs, recording)
        ours, alone, grep = side_by_side(
            [MQDOCTOR, logs, "--threads", "2"],
            [MQDOCTOR, logs, "--threads", "1"],
            ["rg", "--no-ignore", "-j2", "-c", LINES_THAT_MATTER, logs],
        )
        lnav = once(["lnav", "-n", "-c", COUNT_BY_LEVEL, *files_in(logs)]) if with_lnav and not load.only else None
        row(
            load.name,
            sum(path.stat().st_size for path in files_in(logs)) >> 20,
            f"{ours.cpu:.2f} s",
            f"{ours.wall:.2f} s",
            f"{ours.mib:.0f}",
            f"{ours.cpu / grep.cpu:.1f}",
            f"{lnav.wall / ours.wall:.0f}" if lnav else "not run",
            f"{alone.wall / ours.wall:.2f}",
        )


def other_figures(work: Path) -> None:
    def gzipped(out: Path) -> None:
        subprocess.run(["gzip", "-r", shutil.copytree(work / "error-storm", out)], check=True)

    packed, week = built(work / "gzipped", gzipped), work / "quiet-week"
    table("Case", "Wall", "Beside it")
    ours, zcat = side_by_side([MQDOCTOR, packed], ["zcat", *files_in(packed)])
    row("error storm, gzipped", f"{ours.wall:.2f} s", f"`zcat` to nowhere: {zcat.wall:.2f} s")
    recent, whole = side_by_side([MQDOCTOR, week, "--since", "2026-12-25 19:00"], [MQDOCTOR, week])
    row("the week's last hour, with `--since`", f"{recent.wall:.2f} s", f"all of it: {whole.wall:.2f} s")
    (small,) = side_by_side([MQDOCTOR, ROOT / "fixtures/slow-disk"])
    row("`fixtures/slow-disk`, start to exit", f"{1000 * small.wall:.0f} ms", "")


def growth(work: Path) -> None:
    table("Ten times the", "CPU before", "CPU after", "Ratio")
    for grow in GROWTHS:
        inputs = [built(work / f"{grow.__name__}-{scale}", partial(grow, scale=scale)) for scale in (1, 10)]
        small, large = side_by_side(*([MQDOCTOR, logs] for logs in inputs))
        row(grow.__name__, f"{small.cpu:.2f} s", f"{large.cpu:.2f} s", f"{large.cpu / small.cpu:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "target/bench", help="keeps 7 GiB of logs between runs")
    parser.add_argument("--no-lnav", action="store_true", help="lnav takes minutes")
    options = parser.parse_args()
    if absent := [tool for tool in ("rg", "time", *["lnav"] * (not options.no_lnav)) if not shutil.which(tool)]:
        sys.exit(f"install {' and '.join(absent)} first")
    if not MQDOCTOR.exists():
        sys.exit("run `cargo build --release` first")
    options.work.mkdir(parents=True, exist_ok=True)
    against_peers(options.work, not options.no_lnav)
    other_figures(options.work)
    growth(options.work)


if __name__ == "__main__":
    main()
