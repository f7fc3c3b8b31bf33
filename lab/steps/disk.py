"""Faults of a broker's data disk."""

import errno
import fcntl
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab.machine import kernel
from lab.machine.host import Host
from lab.steps.operations import Operation
from lab.steps.step import Condition, Fault, Run, Step
from lab.support import Json, Span, sh, stamp

POLL = 0.01
BLOCK = 4096


@dataclass(frozen=True, kw_only=True)
class StallDevice(Condition):
    cause: str = "slow-disk"

    def how(self) -> str:
        return "The data device completed no write during each episode: the file system under its image was frozen."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return host.disk.backing.frozen()


@dataclass(frozen=True, kw_only=True)
class StallWrites(Condition):
    """For Kafka, which never waits for the device."""

    cause: str = "slow-disk"

    def how(self) -> str:
        return "The data file system was frozen, so every write blocked during each episode."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return host.disk.data.frozen()


@dataclass(frozen=True, kw_only=True)
class ThrottleDevice(Condition):
    cause: str = "slow-disk"
    bytes_per_second: int

    def how(self) -> str:
        return f"The broker's writes to its data device were throttled to {self.bytes_per_second} bytes/s."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return host.cgroup.throttling("write", host.disk.data.device, self.bytes_per_second)


@dataclass(frozen=True, kw_only=True)
class ThrottleIops(Condition):
    cause: str = "slow-disk"
    per_second: int

    def how(self) -> str:
        return f"Its data device took {self.per_second} writes a second, as a cloud disk does without burst credits."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return host.cgroup.throttling("write", host.disk.data.device, self.per_second, "iops")


@dataclass(frozen=True, kw_only=True)
class LimitDevice(Step):
    """No fault in itself: it gives the disk a top speed below the device, where iostat sees the waiting."""

    bytes_per_second: int

    def play(self, run: Run, host: Host) -> Json:
        sh("losetup", "--direct-io=on", host.disk.data.loop)
        host.cgroup.set("blkio.throttle.write_bps_device", f"{host.disk.backing.device} {self.bytes_per_second}")
        return {"at": stamp(time.time()), "host": host.name, "disk_writes_at_most": self.bytes_per_second}


@dataclass(frozen=True, kw_only=True)
class NoisyNeighbour(Condition):
    """Needs `limit-device`: a disk in memory cannot be saturated."""

    cause: str = "slow-disk"
    in_flight_mb: int

    def how(self) -> str:
        return f"Another process on the host saturated a healthy disk with {self.in_flight_mb} MiB of writes in flight."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return host.neighbour("direct", host.data / "backup.tar", self.in_flight_mb)


@dataclass(frozen=True, kw_only=True)
class FailDevice(Fault):
    cause: str = "storage-failure"

    def how(self) -> str:
        return "The data device failed every request with EIO, and ext4 went read-only by itself. It was not repaired."

    def stays(self, run: Run) -> bool:
        return True

    def inject(self, run: Run, host: Host) -> list[Span]:
        start, before = time.time(), kernel.mark()
        host.disk.backing.shut_down()
        run.clock.sleep_until(self.until)
        device = re.compile(rf"\b{host.disk.data.loop.name}\b")
        kernel.keep(host, [line for line in kernel.lines_after(before) if device.search(line)])
        try:
            (host.data / "probe").write_text("x")
        except OSError as error:
            run.measured(self).update(write=error.strerror, still_running=host.is_running)
            return [(start, time.time())]
        return []


@dataclass(frozen=True, kw_only=True)
class FillDisk(Condition):
    cause: str = "disk-full"
    percent: int = 100

    def how(self) -> str:
        return f"An unrelated file filled the data file system to {self.percent}%, and was then removed."

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        wanted, filler = bytes_up_to(host, self.percent), host.data / "backup.tar"
        with filler.open("wb") as handle:
            try:
                os.posix_fallocate(handle.fileno(), 0, wanted)
                # The free space is an estimate, and Kafka fails only when the last block is gone.
                while self.percent == 100:
                    os.posix_fallocate(handle.fileno(), os.fstat(handle.fileno()).st_size, BLOCK)
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        yield
        filler.unlink()


@dataclass(frozen=True, kw_only=True)
class OccupyDisk(Operation):
    """No fault, as long as `percent` is below the level at which a broker refuses writes."""

    percent: int

    def perform(self, run: Run, host: Host) -> Json:
        with (host.data / "archive.tar").open("wb") as handle:
            os.posix_fallocate(handle.fileno(), 0, bytes_up_to(host, self.percent))
        return {"do": "occupy-disk", "percent": self.percent}


def bytes_up_to(host: Host, percent: int) -> int:
    """How many more would make its data disk that full."""
    usage = shutil.disk_usage(host.data)
    return usage.free - usage.total * (100 - percent) // 100


def commit_log_files(host: Host) -> list[Path]:
    return sorted((host.data / "store/commitlog").iterdir())


@dataclass(frozen=True, kw_only=True)
class DelayNewFiles(Fault):
    """The broker prepares one file ahead, so a put waits only if `seconds` is more than a file takes to fill."""

    systems = ("rocketmq",)
    cause: str = "file-allocation"
    seconds: float

    def how(self) -> str:
        return f"Opening each new commit log file blocked for {self.seconds} s, on a lease that another process held."

    def inject(self, run: Run, host: Host) -> list[Span]:
        spans, last = [], commit_log_files(host)[-1]
        size, offset = last.stat().st_size, int(last.name)

        def lease(offset: int) -> int:
            descriptor = os.open(last.with_name(f"{offset:020}"), os.O_CREAT | os.O_RDWR)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            # With no owner, the kernel sends no SIGIO when the broker asks for the file.
            fcntl.fcntl(descriptor, fcntl.F_SETOWN, 0)
            return descriptor

        held = [lease(offset := offset + size)]
        try:
            while run.clock.now + self.seconds <= self.until:
                run.clock.sleep(POLL)
                if fcntl.fcntl(held[0], fcntl.F_GETLEASE) != fcntl.F_WRLCK:
                    start = time.time()
                    held.append(lease(offset := offset + size))
                    run.clock.sleep(self.seconds)
                    os.close(held.pop(0))
                    spans.append((start, time.time()))
        finally:
            for descriptor in held:
                os.close(descriptor)
        return spans


@dataclass(frozen=True, kw_only=True)
class StallOnDeletion(Fault):
    """A model of a device that discards slowly. Loop devices free blocks at no cost."""

    systems = ("rocketmq",)
    cause: str = "file-deletion"
    seconds: float

    def how(self) -> str:
        return (
            f"Whenever the broker deleted a commit log file, the data device completed no write for {self.seconds} s."
        )

    def inject(self, run: Run, host: Host) -> list[Span]:
        spans, oldest = [], commit_log_files(host)[0]
        while run.clock.now < self.until:
            run.clock.sleep(POLL)
            if not oldest.exists():
                spans.append(run.clock.hold(host.disk.backing.frozen(), self.seconds))
                oldest = commit_log_files(host)[0]
        return spans
