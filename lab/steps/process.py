"""Steps that stop, start or starve a JVM."""

import os
import resource
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from lab.machine.host import Host
from lab.steps.step import Condition, Fault, Run, Step
from lab.support import LabError, Span

# Time for the neighbour to take the port or the lock.
TAKING = 3


@dataclass(frozen=True, kw_only=True)
class Freeze(Condition):
    cause: str = "freeze"

    def how(self) -> str:
        return "SIGSTOP to the process, and SIGCONT at the end of each episode. Its kernel kept accepting connections."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return host.stopped()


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
class FailedStart(Fault):
    """After a clean stop, another process holds `port`, or the `lock` file within the data folder."""

    cause: str = "failed-start"
    port: int = 0
    lock: str = ""
    every: float = 10

    def __post_init__(self) -> None:
        if bool(self.port) == bool(self.lock):
            raise ValueError("failed-start needs either port or lock")

    def how(self) -> str:
        held = f"port {self.port}" if self.port else f"the lock on {self.lock}"
        return f"SIGTERM for a restart. Another process then held {held}, and every new start failed. It stayed down."

    def stays(self, run: Run) -> bool:
        return True

    def inject(self, run: Run, host: Host) -> list[Span]:
        start, exits = time.time(), []
        host.stop()
        held = ("port", self.port) if self.port else ("lock", host.data / self.lock)
        with host.neighbour(*held):
            run.clock.sleep(TAKING)
            while run.clock.now + self.every < self.until:
                if not run.cluster.try_to_start(host):
                    raise LabError(f"{host.name} started all the same; name a port or a lock that it needs")
                exits.append(host.process.returncode)
                run.clock.sleep(min(self.every, self.until - run.clock.now))
            run.clock.sleep_until(self.until)
        run.measured(self)["exits"] = exits
        return [(start, time.time())] if exits else []


@dataclass(frozen=True, kw_only=True)
class Start(Step):
    """Starts a server that a fault has brought down. It may well fail again."""

    def play(self, run: Run, host: Host) -> None:
        if not host.is_running:
            run.cluster.try_to_start(host)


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
