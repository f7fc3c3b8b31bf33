"""Cuts a recording down in the ways that people cut logs before they hand them over."""

import gzip
import re
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

from lab.scoring.answers import read_json
from lab.support import Json

Files = dict[str, bytes]
Record = tuple[datetime | None, bytes]

STAMP = re.compile(rb"\[?(\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d)")
ZONE_STEP = timedelta(minutes=15)
COMPLAINT = re.compile(rb"\b(WARN|ERROR|FATAL)\b|Flush data to disk")
MAIN_LOGS = ("store.log", "broker.log", "server.log", "stdout.log")
PASTED_RECORDS = 8


def is_gc_log(name: str) -> bool:
    return "_gc_" in name or "-gc.log" in name


@dataclass
class Case:
    path: Path

    @cached_property
    def truth(self) -> Json:
        return read_json(self.path / "truth.json")

    @cached_property
    def files(self) -> Files:
        with tarfile.open(self.path / "logs.tar.xz") as archive:
            packed = {m.name.removeprefix("./"): file.read() for m in archive if (file := archive.extractfile(m))}
        return {
            name.removesuffix(".gz"): gzip.decompress(data) if name.endswith(".gz") else data
            for name, data in packed.items()
        }

    @cached_property
    def load(self) -> list[datetime]:
        moments = self.truth.get("load") or [self.truth["load_start"], self.truth["collected"]]
        return [datetime.fromisoformat(moment) for moment in moments]

    @cached_property
    def records(self) -> dict[str, list[Record]]:
        return {name: list(self.timed_records(name, data)) for name, data in self.files.items()}

    def timed_records(self, name: str, data: bytes) -> Iterator[Record]:
        """A run is short, so a file's zone is the one that puts its first stamp nearest to the run."""
        middle = self.load[0] + (self.load[1] - self.load[0]) / 2
        skew = timedelta(seconds=self.truth.get("clocks", {}).get(name.split("/")[0], 0))
        offset: timedelta | None = None
        at: datetime | None = None
        text = b""
        for line in data.splitlines(keepends=True):
            if stamp := STAMP.match(line):
                if text:
                    yield at, text
                wall = datetime.fromisoformat(stamp[1].decode()).replace(tzinfo=UTC) - skew
                offset = round((wall - middle) / ZONE_STEP) * ZONE_STEP if offset is None else offset
                at, text = wall - offset, b""
            text += line
        yield at, text

    def between(self, first: datetime, last: datetime) -> Files:
        """A GC log keeps its head, as it does not rotate with the others."""

        def part(name: str) -> bytes:
            kept = (
                text for at, text in self.records[name] if not at or (at <= last and (first <= at or is_gc_log(name)))
            )
            return b"".join(kept)

        return {name: part(name) for name in self.files}

    def complaints(self, name: str, first: datetime) -> list[bytes]:
        return [
            text for at, text in self.records[name] if at and at >= first and COMPLAINT.search(text.split(b"\n")[0])
        ]

    def true_name(self, host: Json) -> str | None:
        """A server whose logs are absent is known only by what others call it."""
        if host["name"] in self.truth["time_zones"]:
            return str(host["name"])
        labels = {host["name"], *(process.get(key) for process in host["processes"] for key in ("name", "address"))}
        labels |= {label.split(":")[0] for label in labels if label}
        for key in ("address", "broker_name", "broker_id"):
            names = [
                name
                for name, facts in self.truth["hosts"].items()
                if key in facts and labels & {str(facts[key]), f"broker {facts[key]}", f"broker-{facts[key]}", name}
            ]
            if len(names) == 1:
                return str(names[0])
        return None


def cuts(case: Case) -> Iterator[tuple[str, Files]]:
    """A server that has run for weeks has no start-up lines in today's logs, so every cut but the first drops them."""
    faults = case.truth["faults"]
    begins = min([datetime.fromisoformat(fault["start"]) for fault in faults], default=case.load[1])
    running = min(case.load[0] + timedelta(seconds=10), begins - timedelta(seconds=5))
    end = case.load[1] + timedelta(minutes=5)
    today = case.between(running, end)

    def only(keep: Callable[[str], bool]) -> Files:
        return {name: data for name, data in today.items() if keep(name)}

    yield "whole", case.files
    yield "no start-up lines", today
    yield "no GC logs", only(lambda name: not is_gc_log(name))
    yield "servers only", only(lambda name: not name.startswith("app-"))
    yield "clients only", only(lambda name: name.startswith("app-"))
    yield "warnings only", {name: b"".join(case.complaints(name, running)) for name in today if not is_gc_log(name)}
    if len(faults) != 1:
        return
    host = faults[0]["host"] + "/"
    middle = begins + (datetime.fromisoformat(faults[0]["end"]) - begins) * 0.7
    yield "copied during the fault", case.between(running, middle)
    yield "its host only", only(lambda name: name.startswith(host))
    yield "all but its host", only(lambda name: not name.startswith(host))
    for name in [name for name in today if name.startswith(host) and name.endswith(MAIN_LOGS)]:
        yield "one file", {name: today[name]}
        yield "a paste", {name: b"".join(case.complaints(name, begins)[:PASTED_RECORDS])}
