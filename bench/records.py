"""What the generators produce, and the stamps they put on it. Every host's clock is at UTC+8."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

START = datetime(2026, 3, 9)
START_EPOCH = 1_772_985_600
UTC_OFFSET = 8 * 3600

# Seconds from START, and a whole record with its last line feed.
Record = tuple[float, str]


@dataclass
class Truth:
    # Each host that has a finding, with its first cause.
    faults: dict[str, str]
    failed_attempts: int


@dataclass
class Logs:
    # By path, which starts with the host's name. Each log is in order of time.
    files: dict[str, list[Record]]
    truth: Truth


@cache
def minute_stamp(minute: int) -> str:
    return (START + timedelta(minutes=minute)).strftime("%Y-%m-%d %H:%M:")


def stamp(at: float) -> str:
    minute, second = divmod(int(at // 1), 60)
    return f"{minute_stamp(minute)}{second:02}"


def fine_stamp(at: float, point: str = ",") -> str:
    return f"{stamp(at)}{point}{int(at % 1 * 1000):03}"


def iso_stamp(at: float) -> str:
    return fine_stamp(at, ".").replace(" ", "T")


def epoch_millis(at: float) -> int:
    return int((START_EPOCH + at) * 1000)


def in_order(records: Iterable[Record]) -> list[Record]:
    """Records of the same instant keep their order."""
    return sorted(records, key=lambda record: record[0])
