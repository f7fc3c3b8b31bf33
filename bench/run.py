#!/usr/bin/env python3
"""Runs mqdoctor, ripgrep and DuckDB side by side on varied logs, and prints the figures as markdown."""

import argparse
import importlib.util
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import fleet
from inputs import KAFKA_FILES, LONG_FLEET, ROCKETMQ_FILES, ROCKETMQ_HOURS, WORKLOADS, Input, Workload, packed
from measure import Command, Cost, once, side_by_side
from records import Truth, fine_stamp, stamp
from scaling import GROWTHS, scaled

ROOT = Path(__file__).resolve().parent.parent
LINES_THAT_MATTER = (
    "Flush data to disk|in lock cost|not in lock|CommitLog#putMessage|PAGECACHERT|Stats In One Minute|Send Queue Size"
    "|broker busy|system busy|Pause |GC pause|threads were stopped|Shrinking ISR|Fencing broker|Got error produce"
)
DUCKDB = "import duckdb, sys; print(duckdb.connect(config={'threads': 2}).execute(sys.argv[1]).fetchall())"
FLEET_LIMIT_MIB = 512
SOCKETS = 200_000

GREP = ("ripgrep", f'rg --no-ignore -j2 "{LINES_THAT_MATTER}" "$1"')
SUM_BY_TOPIC = "awk '{ sum[$6] += $12 } END { for (topic in sum) print topic, sum[topic] }'"
GREP_AND_AWK = ("ripgrep and awk", f'rg --no-ignore -j2 -I TOPIC_PUT_NUMS "$1" | {SUM_BY_TOPIC}')


def on_the_events(select: str) -> tuple[list[str], tuple[str, str]]:
    """DuckDB is spared the logs: it starts from what `events` made of them."""
    of_the_file = select.replace("events", "read_csv('$2', sample_size=-1)")
    return ["query", select], ("DuckDB", f'"$3" -c "$4" "{of_the_file}"')


COMMANDS = [
    (["report"], GREP),
    (["timeline"], GREP),
    (["events"], GREP),
    (["show", "06:00"], ("ripgrep", 'rg --no-ignore -j2 -C5 " 06:00:00" "$1"')),
    (["stats", "--by", "topic"], GREP_AND_AWK),
    (["query", "select topic, sum(puts) from topics group by topic"], GREP_AND_AWK),
    on_the_events("select * from events limit 10"),
    on_the_events("select host, max(duration_ms * 2) from events group by host"),
    on_the_events("select * from events"),
]


@dataclass
class Row:
    name: str
    inputs: list[Input]
    # Is given the folder of each input, and returns the cells after the name.
    measure: Callable[..., list[str]]


def size(logs: Path) -> str:
    return str(sum(path.stat().st_size for path in logs.rglob("*") if path.is_file()) >> 20)


def seconds(*times: float) -> list[str]:
    return [f"{time:.2f} s" for time in times]


def duckdb(select: str) -> Command:
    matching = f"from ({select}) records(pod, message) where regexp_matches(message, '{LINES_THAT_MATTER}')"
    return [sys.executable, "-c", DUCKDB, f"select pod, count(*) {matching} group by pod"]


@dataclass
class Bench:
    binary: Path
    work: Path
    runs: int

    def costs(self, *commands: Command) -> list[Cost]:
        return side_by_side(*commands, runs=self.runs)

    def diagnose(self, logs: Path, *flags: str, threads: int = 2) -> Command:
        return [self.binary, logs, "--threads", str(threads), *flags]

    def is_right(self, given: Input) -> bool:
        if not (truth := given.truth(self.work)):
            return True
        result = json.loads(subprocess.check_output(self.diagnose(given.logs(self.work), "--format", "json")))
        faults = {host["name"]: host["findings"][0]["cause"] for host in result["hosts"] if host["findings"]}
        found = Truth(faults, result["client_errors"]["attempts"])
        if found != truth:
            print(f"{given.folder}: the diagnosis is {found}, not {truth}", file=sys.stderr)
        return found == truth

    def against_peers(self, load: Workload, logs: Path) -> list[str]:
        ours, alone, grep, *database = self.costs(
            self.diagnose(logs),
            self.diagnose(logs, threads=1),
            ["rg", "--no-ignore", "-j2", "-c", LINES_THAT_MATTER, logs],
            *([duckdb(load.select.format(str(logs).replace("'", "''")))] if load.select else []),
        )
        return [
            size(logs),
            *seconds(ours.cpu, ours.wall),
            f"{ours.mib:.0f}",
            f"{ours.cpu / grep.cpu:.1f}",
            str(load.limit),
            f"{alone.wall / ours.wall:.2f}",
            *([*seconds(database[0].cpu), f"{database[0].mib:.0f}"] if database else ["", ""]),
        ]

    def archive(self, logs: Path) -> list[str]:
        ours, zcat = self.costs(self.diagnose(logs), ["zcat", logs / "logs.tar.gz"])
        return [*seconds(ours.wall), f"`zcat` to nowhere: {zcat.wall:.2f} s"]

    def last_hour(self, logs: Path) -> list[str]:
        since = stamp((ROCKETMQ_HOURS - 1) * 3600)
        recent, whole = self.costs(self.diagnose(logs, "--since", since), self.diagnose(logs))
        return [*seconds(recent.wall), f"all of it: {whole.wall:.2f} s"]

    def two_brokers(self, logs: Path) -> list[str]:
        both = [logs / "mq-1", logs / "mq-2"]
        ours, grep = self.costs([self.binary, "diff", *both], ["rg", "--no-ignore", "-j2", LINES_THAT_MATTER, *both])
        return [*seconds(ours.wall), f"ripgrep: {grep.wall:.2f} s"]

    def sockets(self) -> list[str]:
        listing = self.work / "sockets/kafka-0/ss.txt"
        listing.parent.mkdir(parents=True, exist_ok=True)
        peers = (f"10.1.{n % 200}.{n // 200 % 250 + 1}:{32768 + n * 7 % 27_997}" for n in range(SOCKETS))
        rows = "".join(f"ESTAB 0 0 10.0.0.1:9092 {peer}\n" for peer in peers)
        listing.write_text(f"State Recv-Q Send-Q Local Address:Port Peer Address:Port\n{rows}")
        by_client = '{ sub(/:[0-9]+$/, "", $5); count[$5]++ } END { for (client in count) print client, count[client] }'
        shape = ["--producers", "50000", "--partitions", "16", "--brokers", "4"]
        ours, awk = self.costs([self.binary, "fanout", listing.parent.parent, *shape], ["awk", by_client, listing])
        return [*seconds(ours.wall), f"awk, counting by client: {awk.wall:.2f} s"]

    def start_to_exit(self, *arguments: str | Path) -> list[str]:
        return [f"{1000 * self.costs([self.binary, *arguments])[0].wall:.0f} ms", ""]

    def beside_a_peer(self, arguments: list[str], peer: str, logs: Path) -> list[str]:
        """`peer` is a shell command, in which $1 is the logs and $2 their events as CSV."""
        events = self.work / "events.csv"
        if not events.exists():
            subprocess.run([self.binary, "events", logs, "-o", events], check=True)
        ours, usual, other = self.costs(
            [self.binary, *arguments, logs, "--threads", "2"],
            self.diagnose(logs),
            ["sh", "-c", peer, "sh", logs, events, sys.executable, DUCKDB],
        )
        return [*seconds(ours.wall), f"{ours.mib:.0f}", f"{ours.wall / usual.wall:.1f}", *seconds(other.wall)]

    def memory(self, logs: Path) -> list[str]:
        cost = once(self.diagnose(logs))
        return [size(logs), *seconds(cost.cpu, cost.wall), f"{cost.mib:.0f}", str(FLEET_LIMIT_MIB)]

    def growth(self, *inputs: Path) -> list[str]:
        small, large = self.costs(*map(self.diagnose, inputs))
        return [*seconds(small.cpu, large.cpu), f"{large.cpu / small.cpu:.1f}"]

    def tables(self) -> Iterator[tuple[str, list[Row]]]:
        yield (
            "Workload | MiB | CPU | Wall | Peak MiB | CPU ÷ ripgrep's | Limit | 1 thread ÷ 2"
            " | DuckDB's CPU | DuckDB's peak MiB",
            [Row(load.name, [load.input], partial(self.against_peers, load)) for load in WORKLOADS],
        )
        incident, paste = ROOT / "fixtures/slow-disk", f"{fine_stamp(0)} {fleet.busy(1, 2)}"
        yield (
            "Case | Wall | Beside it",
            [
                Row("RocketMQ, as one `.tar.gz`", [packed(ROCKETMQ_FILES, self.work)], self.archive),
                Row("Kafka, as one `.tar.gz`", [packed(KAFKA_FILES, self.work)], self.archive),
                Row("RocketMQ's last hour, with `--since`", [ROCKETMQ_FILES], self.last_hour),
                Row("`diff` of two RocketMQ brokers", [ROCKETMQ_FILES], self.two_brokers),
                Row(f"`fanout` on {SOCKETS:,} sockets", [], self.sockets),
                Row("`fixtures/slow-disk`, start to exit", [], partial(self.start_to_exit, incident)),
                Row("a paste given to `explain`", [], partial(self.start_to_exit, "explain", paste)),
            ],
        )
        yield (
            "Command, beside its peer | Wall | Peak MiB | Wall ÷ `diagnose`'s | The peer's wall",
            [
                Row(f"`{' '.join(arguments)}`, {name}", [ROCKETMQ_FILES], partial(self.beside_a_peer, arguments, peer))
                for arguments, (name, peer) in COMMANDS
            ],
        )
        yield (
            "Memory | MiB | CPU | Wall | Peak MiB | Limit",
            [Row("fleet of 50 brokers, 30 days", [LONG_FLEET], self.memory)],
        )
        yield (
            "Ten times the | CPU at 1× | CPU at 10× | Ratio",
            [Row(name, [scaled(name, 1), scaled(name, 10)], self.growth) for name in GROWTHS],
        )

    def print_table(self, titles: str, rows: list[Row]) -> bool:
        """Marks the rows whose diagnosis is wrong, and says whether all were right."""
        print(f"\n| {titles} |\n| --- |{' --: |' * titles.count('|')}", flush=True)
        all_right = True
        for row in rows:
            right = all([self.is_right(given) for given in row.inputs])
            cells = row.measure(*(given.logs(self.work) for given in row.inputs))
            print("|", " | ".join([row.name if right else f"{row.name} (WRONG DIAGNOSIS)", *cells]), "|", flush=True)
            all_right &= right
        return all_right


def check_tools(binary: Path) -> None:
    if absent := [tool for tool in ("rg", "time") if not shutil.which(tool)]:
        sys.exit(f"install {' and '.join(absent)} first")
    if not importlib.util.find_spec("duckdb"):
        sys.exit("run `pip install duckdb` first")
    if not binary.exists():
        sys.exit(f"there is no {binary}: run `cargo build --release` first")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--work", type=Path, default=ROOT / "target/bench", metavar="DIR", help="keeps the logs between runs")
    option("--only", default="", metavar="TEXT", help="only the rows whose name has this, in either case")
    option("--runs", type=int, default=7, metavar="N", help="each time is the median of this many (default: 7)")
    option("--bin", type=Path, default=ROOT / "target/release/mqdoctor", metavar="PATH", help="the mqdoctor to time")
    option("--build-only", action="store_true", help="write the logs and print their folders")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    bench = Bench(options.bin.resolve(), options.work, options.runs)
    tables = [
        (titles, chosen)
        for titles, rows in bench.tables()
        if (chosen := [row for row in rows if options.only.lower() in row.name.lower()])
    ]
    if not tables:
        parser.error(f"no row's name has {options.only!r}")
    if not options.build_only:
        check_tools(bench.binary)
    for given in (given for _, rows in tables for row in rows for given in row.inputs):
        logs = given.logs(bench.work)
        if options.build_only:
            print(logs, flush=True)
    if not options.build_only and not all([bench.print_table(*table) for table in tables]):
        sys.exit("a diagnosis was wrong")


if __name__ == "__main__":
    main()
