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

import fleet
from scaling import GROWTHS
from workloads import Recording, stretch

ROOT = Path(__file__).resolve().parent.parent
MQDOCTOR = ROOT / "target/release/mqdoctor"
LINES_THAT_MATTER = (
    "Flush data to disk|in lock cost|not in lock|CommitLog#putMessage|PAGECACHERT|Stats In One Minute|Send Queue Size"
    "|broker busy|system busy|Pause |GC pause|threads were stopped|Shrinking ISR|Fencing broker|Got error produce"
)
COUNT_BY_LEVEL = ";select log_level, count(*) from all_logs group by 1"
RUNS = 11

Command = Sequence[str | Path]


@dataclass
class Workload:
    name: str
    build: Callable[[Path], object]
    # Each host that has a finding, with its first cause.
    diagnosis: list[tuple[str, str]]
    counted: str = LINES_THAT_MATTER
    suits_lnav: bool = False

    def logs(self, work: Path) -> Path:
        return built(work / self.name.replace(" ", "-").replace(",", ""), self.build)


def stretched(name: str, recorded: str, hours: int, repeat_fault: bool = True, only: str = "") -> Workload:
    recording = Recording.named(recorded)
    build = partial(stretch, recording, hours=hours, repeat_fault=repeat_fault, only=only)
    faults = [(fault["host"], fault["cause"]) for fault in recording.truth["faults"]]
    return Workload(name, build, faults, suits_lnav=not only)


QUIET = stretched("quiet week", "rmq-slow-disk-5.3.3", 168, repeat_fault=False)
STORM = stretched("error storm", "rmq-slow-disk-4.5.2", 12)
FLEET = Workload("fleet", fleet.fleet, [("mq-2", "slow-disk")])
WORKLOADS = [
    QUIET,
    STORM,
    stretched("Kafka week", "kafka-slow-disk-2.2.1", 168),
    stretched("one GC log", "rmq-gc-pause-4.9.4", 48, only="mq-1/.*_gc_"),
    FLEET,
    Workload("warnings", fleet.warnings, [], counted=f"{LINES_THAT_MATTER}| WARN | ERROR "),
    Workload("ten million attempts", fleet.failed_attempts, [("mq-2", "slow-disk")]),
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


def check_diagnosis(logs: Path, wanted: list[tuple[str, str]]) -> None:
    hosts = json.loads(subprocess.check_output([MQDOCTOR, logs, "--format", "json"]))["hosts"]
    found = [(host["name"], host["findings"][0]["cause"]) for host in hosts if host["findings"]]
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
        logs = load.logs(work)
        check_diagnosis(logs, load.diagnosis)
        ours, alone, grep = side_by_side(
            [MQDOCTOR, logs, "--threads", "2"],
            [MQDOCTOR, logs, "--threads", "1"],
            ["rg", "--no-ignore", "-j2", "-c", load.counted, logs],
        )
        lnav = once(["lnav", "-n", "-c", COUNT_BY_LEVEL, *files_in(logs)]) if with_lnav and load.suits_lnav else None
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
    table("Case", "Wall", "Beside it")
    for load in FLEET, STORM:
        logs = load.logs(work)
        archive = built(work / f"packed-{logs.name}", partial(pack, logs)) / "logs.tar.gz"
        ours, zcat = side_by_side([MQDOCTOR, archive], ["zcat", archive])
        row(f"{load.name}, as one `.tar.gz`", f"{ours.wall:.2f} s", f"`zcat` to nowhere: {zcat.wall:.2f} s")
    week = QUIET.logs(work)
    recent, whole = side_by_side([MQDOCTOR, week, "--since", "2026-12-25 19:00"], [MQDOCTOR, week])
    row("the week's last hour, with `--since`", f"{recent.wall:.2f} s", f"all of it: {whole.wall:.2f} s")
    paste = f"{fleet.fine_stamp(0)} {fleet.busy(1, 2)}"
    incident, explained = side_by_side([MQDOCTOR, ROOT / "fixtures/slow-disk"], [MQDOCTOR, "explain", paste])
    row("`fixtures/slow-disk`, start to exit", f"{1000 * incident.wall:.0f} ms", "")
    row("a paste given to `explain`", f"{1000 * explained.wall:.0f} ms", "")


def pack(logs: Path, out: Path) -> None:
    out.mkdir()
    subprocess.run(["tar", "-czf", out / "logs.tar.gz", "-C", logs, "."], check=True)


def growth(work: Path) -> None:
    table("Ten times the", "CPU at 1×", "CPU at 10×", "Ratio")
    for grow in GROWTHS:
        inputs = [built(work / f"{grow.__name__}-{scale}", partial(grow, scale=scale)) for scale in (1, 10)]
        small, large = side_by_side(*([MQDOCTOR, logs] for logs in inputs))
        row(grow.__name__.replace("_", " "), f"{small.cpu:.2f} s", f"{large.cpu:.2f} s", f"{large.cpu / small.cpu:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "target/bench", help="keeps 12 GiB of logs between runs")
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
