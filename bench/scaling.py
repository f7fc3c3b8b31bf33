"""Inputs that grow in one respect each, to show that ten times as much takes about ten times as long."""

import shutil
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from workloads import Block, Recording, stretch


def days(out: Path, scale: int) -> None:
    stretch(Recording.named("rmq-slow-disk-5.3.3"), out, hours=2.4 * scale, repeat_fault=False)


def errors(out: Path, scale: int) -> None:
    stretch(Recording.named("rmq-slow-disk-4.5.2"), out, hours=0.5 * scale, repeat_fault=True)


def hosts(out: Path, scale: int) -> None:
    """Ten or a hundred brokers, all but one of them healthy."""
    stretch(Recording.named("rmq-slow-disk-4.5.2"), out, hours=2, repeat_fault=False)
    for number in range(3, 10 * scale + 1):
        for log in Path(shutil.copytree(out / "mq-1", out / f"mq-{number}")).rglob("*.log"):
            text = log.read_bytes().replace(b"broker-a", b"broker-%d" % number)
            log.write_bytes(text.replace(b"192.0.2.11", b"198.51.100.%d" % number))


def topics(out: Path, scale: int) -> None:
    """500 or 5,000 topics in stats.log."""
    stretch(Recording.named("rmq-slow-disk-4.5.2"), out, hours=2, repeat_fault=False, only="mq-2")
    stats = out / "mq-2/rocketmqlogs/stats.log"
    lines = stats.read_bytes().splitlines(keepends=True)
    with stats.open("wb") as file:
        for line in lines:
            copies = 500 * scale if b"[TOPIC_PUT_" in line else 1
            file.writelines(line.replace(b"[orders]", b"[orders-%d]" % number) for number in range(copies))


def incidents(out: Path, scale: int) -> None:
    """The whole recording again every half hour, 10 or 100 times."""
    for name, text in Recording.named("rmq-slow-disk-4.5.2").files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        block = Block(text)
        with (out / name).open("wb") as file:
            file.writelines(block.moved_back(timedelta(minutes=30 * back)) for back in reversed(range(10 * scale)))


GROWTHS: list[Callable[..., None]] = [days, hosts, topics, errors, incidents]
