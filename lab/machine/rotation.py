"""Rotates the logs of a running process, as logrotate does with `copytruncate`."""

import gzip
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

ArchiveName = Callable[[Path, int], Path]
"""Where a log's older part goes. Part 1 is the newest."""
DATED_LINE = re.compile(rb"^\[?\d{4}-\d\d-\d\d", re.MULTILINE)


def numbered(log: Path, part: int) -> Path:
    return log.with_name(f"{log.name}.{part}")


def discard(folder: Path) -> None:
    """Leaves only what is written from now on."""
    for file in filter(Path.is_file, folder.rglob("*")):
        take(file)


def rotate(folder: Path, archive_name: ArchiveName) -> None:
    """Spares the GC logs, which a JVM rotates by itself."""
    for log in [log for log in folder.rglob("*.log") if "gc" not in log.name]:
        if not (older := without_hole(take(log))):
            continue
        free = next(part for part in count(1) if not archive_name(log, part).exists())
        for part in range(free, 1, -1):
            archive_name(log, part - 1).rename(archive_name(log, part))
        newest = archive_name(log, 1)
        newest.parent.mkdir(exist_ok=True)
        newest.write_bytes(gzip.compress(older) if newest.suffix == ".gz" else older)


def take(file: Path) -> bytes:
    with file.open("r+b", buffering=0) as handle:
        # A line that comes between the last read and the truncation is lost, so that read is a short one.
        data = handle.readall()
        latest = handle.readall()
        handle.truncate(0)
    return data + latest


def without_hole(data: bytes) -> bytes:
    """Java 8's GC log goes on at its old offset after a truncation, with zeros before it and often in mid-line."""
    if not data.startswith(b"\0"):
        return data
    rest = data.lstrip(b"\0")
    return rest[first.start() :] if (first := DATED_LINE.search(rest)) else b""
