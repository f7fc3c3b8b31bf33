"""Long logs from short recordings: one part of a recording is repeated further and further back."""

import json
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

RECORDINGS = Path(__file__).resolve().parent.parent / "fixtures/recordings"
STAMP = re.compile(rb"\[?(\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d)(?:[.,]\d{3})?([+-]\d{4})?")
MINUTE = re.compile(rb"\d{4}-\d\d-\d\d[ T]\d\d:\d\d")
EPOCH = re.compile(rb"(?<=[=: ])1[5-9]\d{11}\b")
UPTIME = re.compile(rb"(?<![\d.:])\d+\.\d{3}(?=: )")
GC_ID = re.compile(rb"(?<=GC\()\d+")
NAME_STAMP = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d")
ROCKETMQ_ZONE = timezone(timedelta(hours=8))


@dataclass
class Recording:
    truth: dict[str, Any]
    files: dict[str, bytes]

    @classmethod
    def named(cls, name: str) -> "Recording":
        with tarfile.open(RECORDINGS / name / "logs.tar.xz") as archive:
            files = {member.name: content.read() for member in archive if (content := archive.extractfile(member))}
        return cls(json.loads((RECORDINGS / name / "truth.json").read_text()), files)

    def zone(self, name: str) -> tzinfo:
        old_client = name.endswith("rocketmq_client.log") and self.files[name][19:20] == b","
        if "rocketmqlogs/" in name and not old_client:
            return ROCKETMQ_ZONE
        return ZoneInfo(self.truth["time_zones"][name.split("/")[0]])

    def timed_lines(self, name: str) -> Iterator[tuple[datetime | None, bytes]]:
        """Each line with the instant of the last stamp at or before it."""
        zone, instant = self.zone(name), None
        for line in self.files[name].splitlines(keepends=True):
            if stamp := STAMP.match(line):
                instant = datetime.fromisoformat((stamp[1] + (stamp[2] or b"")).decode())
                instant = instant if instant.tzinfo else instant.replace(tzinfo=zone)
            yield instant, line


class Block:
    """Text whose stamps can be moved by whole minutes."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        # Oldest first: moving back then never produces a stamp that is still to be replaced.
        self.minutes = sorted(set(MINUTE.findall(text)))
        self.has_epochs = EPOCH.search(text) is not None

    def moved_back(self, by: timedelta) -> bytes:
        text = self.text
        for minute in self.minutes:
            moved = datetime.fromisoformat(minute.decode()) - by
            text = text.replace(minute, moved.isoformat(chr(minute[10]), "minutes").encode())
        if self.has_epochs:
            text = EPOCH.sub(lambda epoch: b"%d" % (int(epoch[0]) - by.total_seconds() * 1000), text)
        return text


def aged(text: bytes, seconds: float, collections: int) -> bytes:
    """GC text as a JVM that had run that much longer would write it."""
    text = UPTIME.sub(lambda uptime: b"%.3f" % (float(uptime[0]) + seconds), text)
    return GC_ID.sub(lambda number: b"%d" % (int(number[0]) + collections), text)


def stretch(recording: Recording, out: Path, hours: float, repeat_fault: bool, only: str = "") -> None:
    """Repeats the quiet minute before the first fault, or the fault itself. The recording's end keeps its times."""
    fault, minute = recording.truth["faults"][0], timedelta(minutes=1)
    onset = datetime.fromisoformat(fault["start"]) - timedelta(seconds=2)
    period = minute * ((datetime.fromisoformat(fault["end"]) - onset) // minute or 1) if repeat_fault else minute
    start = onset if repeat_fault else onset - period
    repeats = int(timedelta(hours=hours) / period)

    def renamed(stamp: re.Match[str]) -> str:
        return (datetime.strptime(stamp[0], "%Y-%m-%d_%H-%M") - repeats * period).strftime("%Y-%m-%d_%H-%M")

    for name in (name for name in recording.files if re.match(only, name)):
        parts: list[list[bytes]] = [[], [], []]
        part = 0
        for instant, line in recording.timed_lines(name):
            if instant:
                part = max(part, (instant >= start) + (instant >= start + period))
            parts[part].append(line)
        before, window, after = (b"".join(lines) for lines in parts)
        block, collections = Block(window), len(set(GC_ID.findall(window)))
        is_gc_log = "_gc_" in name or "-gc.log" in name
        path = out / NAME_STAMP.sub(renamed, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.write(Block(before).moved_back(repeats * period))
            for index in range(repeats + 1):
                text = block.moved_back((repeats - index) * period) + (after if index == repeats else b"")
                file.write(aged(text, index * period.total_seconds(), index * collections) if is_gc_log else text)
