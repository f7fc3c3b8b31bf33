"""Steps that stop, start or starve a JVM."""

import os
import resource
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lab.machine.host import Host
from lab.steps.step import Condition, Fault, Run, Step
from lab.support import Span

# mqdoctor counts a stall from 200 ms, the limit of RocketMQ's send queue.
SHORTEST_GC_EPISODE = 0.2
# Time for the collection that is under way when the agent lets go.
LAST_COLLECTION = 5


@dataclass(frozen=True, kw_only=True)
class Freeze(Condition):
    cause: str = "freeze"

    def how(self) -> str:
        return "SIGSTOP to the JVM, and SIGCONT at the end of each episode. Its kernel kept accepting connections."

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        host.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            host.process.send_signal(signal.SIGCONT)


@dataclass(frozen=True, kw_only=True)
class Restart(Fault):
    cause: str = "restart"

    def how(self) -> str:
        return "SIGTERM to the JVM, and a new start. It ends when the server is up."

    def end_process(self, host: Host) -> None:
        host.stop()

    def inject(self, run: Run, host: Host) -> list[Span]:
        start = time.time()
        self.end_process(host)
        run.clock.sleep_until(self.until)
        run.cluster.start(host)
        return [(start, time.time())]


@dataclass(frozen=True, kw_only=True)
class Crash(Restart):
    cause: str = "crash"

    def how(self) -> str:
        return "SIGKILL to the JVM, and a new start. It ends when the server is up."

    def end_process(self, host: Host) -> None:
        host.kill()


@dataclass(frozen=True, kw_only=True)
class Start(Step):
    """Starts a server that a fault has brought down. It may well fail again."""

    def play(self, run: Run, host: Host) -> None:
        if not host.is_running:
            run.cluster.try_to_start(host)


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
        start, order, draft = time.time(), host.control / "heap", host.control / "heap.draft"
        draft.write_text(f"{self.retain_mb} {self.mb_per_second}\n")
        draft.rename(order)
        run.clock.sleep_until(self.until)
        order.unlink()
        run.clock.sleep(LAST_COLLECTION)
        return [(p.start, p.end) for p in host.pauses() if p.start >= start and p.collecting >= SHORTEST_GC_EPISODE]


@dataclass(frozen=True, kw_only=True)
class LimitFiles(Condition):
    cause: str = "too-many-open-files"

    def how(self) -> str:
        return "The JVM's limit on open files was lowered to the number that it had open."

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        pid = host.process.pid
        taken = {int(name) for name in os.listdir(f"/proc/{pid}/fd")}
        first_free = min(set(range(len(taken) + 1)) - taken)
        usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (first_free, usual[1]))
        yield
        if host.is_running:
            resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)


@dataclass(frozen=True, kw_only=True)
class LimitCpu(Step):
    """No fault in itself: it lets a client on the same machine outrun a broker."""

    percent: int

    def play(self, run: Run, host: Host) -> None:
        host.cgroup.limit_cpu(self.percent)
