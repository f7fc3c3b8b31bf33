"""Faults of a JVM's heap, and of its host's memory."""

import random
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from lab.machine import kernel
from lab.machine.disk import Disk
from lab.machine.host import Host
from lab.steps.step import Fault, Run
from lab.support import MIB, Span

# mqdoctor counts a stall from 200 ms, the limit of RocketMQ's send queue.
SHORTEST_GC_EPISODE = 0.2
# Time for the collection that is under way when the agent lets go.
LAST_COLLECTION = 5
POLL = 0.05
LIMIT = "memory.limit_in_bytes"
BACKUP_BYTES_PER_SECOND = 20_000_000


def order(host: Host, name: str, *words: object) -> None:
    """Renames the file into place, so that the agent never reads half of it. See Agent.java."""
    draft = host.control / f"{name}.draft"
    draft.write_text(" ".join(map(str, words)) + "\n")
    draft.rename(host.control / name)


@dataclass(frozen=True, kw_only=True)
class FillHeap(Fault):
    """Keeps `retain_mb` alive. It replaces them at `mb_per_second`, or without that forces full collections."""

    cause: str = "gc-pause"
    retain_mb: int
    mb_per_second: int = 0

    def how(self) -> str:
        action = f"replaced up to {self.mb_per_second} MB/s" if self.mb_per_second else "asked for more than was left"
        return f"An agent kept {self.retain_mb} MB alive and {action}. Episodes are the collections that it witnessed."

    def inject(self, run: Run, host: Host) -> list[Span]:
        start = time.time()
        order(host, "heap", self.retain_mb, self.mb_per_second)
        run.clock.sleep_until(self.until)
        (host.control / "heap").unlink()
        run.clock.sleep(LAST_COLLECTION)
        return [(p.start, p.end) for p in host.pauses() if p.start >= start and p.collecting >= SHORTEST_GC_EPISODE]


@dataclass(frozen=True, kw_only=True)
class LeakHeap(Fault):
    cause: str = "out-of-memory"
    mb_per_second: int

    def how(self) -> str:
        return (
            f"An agent leaked {self.mb_per_second} MB/s of heap and never let go. It hid its own errors. "
            "At the end an operator killed the JVM with SIGKILL, if it still ran, and started it again."
        )

    def inject(self, run: Run, host: Host) -> list[Span]:
        start = time.time()
        order(host, "leak", "heap", self.mb_per_second)
        run.clock.sleep_until(self.until)
        errors = host.printed().count("OutOfMemoryError")
        run.measured(self).update(still_running=host.is_running, errors_on_console=errors)
        host.kill()
        run.cluster.start(host)
        return [(start, time.time())]


@dataclass(frozen=True, kw_only=True)
class OomKill(Fault):
    """The fault starts with the kill, which comes once the leak has used up `room_mb`."""

    cause: str = "crash"
    also_right: Sequence[str] = ("out-of-memory",)
    room_mb: int
    mb_per_second: int
    restart_after: float | None = None

    def how(self) -> str:
        then = "stayed down" if self.restart_after is None else f"was started again {self.restart_after:g} s later"
        return (
            f"An agent leaked {self.mb_per_second} MB/s of direct buffers until the kernel's OOM killer ended the JVM "
            f"at its memory cgroup's limit. It {then}."
        )

    def stays(self, run: Run) -> bool:
        return self.restart_after is None

    def inject(self, run: Run, host: Host) -> list[Span]:
        before = kernel.mark()
        host.cgroup.set(LIMIT, host.cgroup.unreclaimable() + self.room_mb * MIB)
        order(host, "leak", "direct", self.mb_per_second)
        while host.is_running and run.clock.now < self.until:
            run.clock.sleep(POLL)
        if not (kills := host.cgroup.oom_kills()):
            return []
        start = time.time()
        # The lab's disks live in memory too, and would use up the new process's room.
        host.cgroup.set(LIMIT, -1)
        kernel.keep(host, kernel.oom_reports(kernel.lines_after(before), host.cgroup.memory_path))
        run.measured(self).update(exit=host.process.returncode, oom_kills=kills)
        if self.restart_after is None:
            run.clock.sleep_until(self.until)
        else:
            run.clock.sleep(self.restart_after)
            run.cluster.start(host)
        return [(start, time.time())]


@dataclass(frozen=True, kw_only=True)
class MemoryPressure(Fault):
    """Counts only if sends failed meanwhile: under a light load, the broker needs too few new pages to wait."""

    systems = ("rocketmq",)
    cause: str = "page-cache-stall"
    room_mb: int
    seconds: float = 10

    def how(self) -> str:
        return (
            f"Its memory cgroup left {self.room_mb} MiB for the page cache. A backup job in the same cgroup filled "
            "that with pages bound for another disk, which completed writes only in bursts, so the broker's page "
            "faults waited in reclaim. The broker's own disk was healthy."
        )

    def inject(self, run: Run, host: Host) -> list[Span]:
        app, scratch = run.cluster.apps[0], host.folder / "backup"
        failed_before, draws = app.ask("failed"), random.Random(host.name)
        scratch.mkdir()
        with ExitStack() as cleanup:
            disk = Disk(scratch, scratch / "mounted", False, cleanup)
            cleanup.enter_context(host.cgroup.throttling("write", disk.data.device, BACKUP_BYTES_PER_SECOND))
            cleanup.callback(host.cgroup.set, LIMIT, -1)
            spans = []
            while run.clock.now + self.seconds <= self.until:
                spans.append(self.back_up(run, host, disk, draws))
        hits = int(host.cgroup.get("memory.failcnt"))
        run.measured(self).update(limit_hits=hits, oom_kills=host.cgroup.oom_kills())
        return spans if host.is_running and app.ask("failed") > failed_before else []

    def back_up(self, run: Run, host: Host, disk: Disk, draws: random.Random) -> Span:
        start, room = time.time(), self.room_mb * MIB
        limit = host.cgroup.unreclaimable() + room
        host.cgroup.set(LIMIT, limit)
        with host.neighbour("cached", disk.data.path / "backup.tar"):
            while time.time() - start < self.seconds:
                # Lowering the limit waits for reclaim, for ever if a writer is at work. So it only rises here.
                limit = max(limit, host.cgroup.unreclaimable() + room)
                host.cgroup.set(LIMIT, limit)
                run.clock.sleep(draws.uniform(0.4, 1))
                run.clock.hold(disk.backing.frozen(), draws.uniform(1, 3))
        return start, time.time()
