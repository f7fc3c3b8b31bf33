"""One simulated machine and the process on it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from lab.artifacts import Kit
from lab.machine import faketime, network, rotation
from lab.machine.cgroups import Cgroup
from lab.machine.disk import Disk
from lab.support import LAB, PATIENCE, LabError

# Sets the driver's answers apart from what libraries print. See Console.java.
REPLY = "reply "


@dataclass(frozen=True)
class Pause:
    """A time for which the agent saw its JVM stand still."""

    start: float
    end: float
    collecting: float


def forward_replies(printed: IO[str], replies: SimpleQueue[str | None], output: Path) -> None:
    """Reads all the time, since a full pipe would block whichever thread of the client prints next. None ends it."""
    try:
        with output.open("a", buffering=1) as rest:
            for line in printed:
                if line.startswith(REPLY):
                    replies.put(line.removeprefix(REPLY))
                else:
                    rest.write(line)
    finally:
        replies.put(None)


class Host:
    """Its process sees `folder/srv` as /srv, and works in `home`."""

    def __init__(self, name: str, role: str, number: int, zone: str, home: str, run: Path, cleanup: ExitStack) -> None:
        self.name, self.role, self.zone, self.home = name, role, zone, home
        self.address = f"{network.PREFIX}.{number}"
        self.seconds_ahead = 0.0
        self.in_service = True
        """False for a machine that has been replaced, and for its successor until then."""
        self.folder = run / name
        self.logs, self.conf, self.data = (self.folder / home[1:] / part for part in ("logs", "conf", "data"))
        self.control = self.folder / "srv/lab"
        self.output = self.control / "output"
        """What all of its processes have printed."""
        self.in_network = ["nsenter", f"--net=/run/netns/{name}"]
        self.environment = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8", "TZ": zone}
        for folder in (
            self.logs,
            self.conf,
            self.data,
            self.control,
            self.folder / "srv/jdk",
            self.folder / "srv/libs",
        ):
            folder.mkdir(parents=True)
        self.output.touch()
        self.cgroup = Cgroup(f"{run.name}/{name}", cleanup)
        self._disk: Disk | None = None
        self._process: subprocess.Popen[str] | None = None
        self._printed_before = 0
        self._asking = threading.Lock()
        self._replies: SimpleQueue[str | None] = SimpleQueue()
        network.connect(name, self.address)

    def add_disk(self, stable_writes: bool, cleanup: ExitStack) -> None:
        self._disk = Disk(self.folder, self.data, stable_writes, cleanup)

    @property
    def disk(self) -> Disk:
        if not self._disk:
            raise LabError(f"{self.name} has no disk of its own; only brokers do")
        return self._disk

    @property
    def process(self) -> subprocess.Popen[str]:
        if not self._process:
            raise LabError(f"{self.name} was never started")
        return self._process

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def entering(self, jdk: Path, kit: Kit, program: list[str]) -> list[str]:
        """The command that runs a program on this host."""
        enter = [LAB / "machine/enter.sh", self.name, self.folder, self.home, jdk, kit.libs]
        command: list[object] = [*self.in_network, "unshare", "--mount", "--uts", "sh"]
        command += [*enter, *self.cgroup.folders.values(), *faketime.prefix(self.seconds_ahead)]
        return [*map(str, command), *program]

    def launch(self, jdk: Path, kit: Kit, program: list[str], answers: bool = False) -> None:
        """Starts its process. One that `answers` can be asked. All else that it prints goes to `output`."""
        shutil.copy(kit.driver, self.control)
        with self.output.open("a") as output:
            self._printed_before = output.tell()
            self._process = subprocess.Popen(
                self.entering(jdk, kit, program),
                env=self.environment,
                text=True,
                errors="replace",
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if answers else output,
                stderr=output,
                start_new_session=True,
            )
        if answers:
            self._replies = SimpleQueue()
            streams = (self._process.stdout, self._replies, self.output)
            threading.Thread(target=forward_replies, args=streams, daemon=True).start()

    def ask(self, command: str) -> Any:  # noqa: ANN401 (JSON)
        process = self.process
        assert process.stdin and process.stdout
        with self._asking:
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.start()
            try:
                print(command, file=process.stdin, flush=True)
                reply = self._replies.get()
            finally:
                watchdog.cancel()
        if reply is None:
            raise LabError(f"{self.name} did not answer `{command}`:\n{self.last_output()}")
        return json.loads(reply)

    @contextmanager
    def neighbour(self, *arguments: object) -> Iterator[None]:
        """Runs neighbour.py in the host's network and cgroups, as the first victim of the OOM killer."""
        script = [f"echo $$ >{folder}/cgroup.procs" for folder in self.cgroup.folders.values()]
        script += ["echo 1000 >/proc/self/oom_score_adj", 'exec "$@"']
        program = [sys.executable, "-I", "-S", str(LAB / "machine/neighbour.py"), *map(str, arguments)]
        with subprocess.Popen([*self.in_network, "sh", "-ec", "; ".join(script), "sh", *program]) as process:
            try:
                yield
            finally:
                process.kill()

    def log_files(self) -> dict[str, bytes]:
        """Copies them from under the running process, as an operator would, so a last line can be cut."""
        files = {file: rotation.without_hole(file.read_bytes()) for file in self.logs.rglob("*") if file.is_file()}
        return {f"{self.name}/{file.relative_to(self.logs)}": data for file, data in files.items() if data}

    def printed(self) -> str:
        """By its latest process."""
        return self.output.read_bytes()[self._printed_before :].decode(errors="replace")

    def last_output(self) -> str:
        return "\n".join(self.printed().splitlines()[-30:])

    def cpu_seconds(self) -> float:
        after_name = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        user, system = after_name[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @contextmanager
    def stopped(self) -> Iterator[None]:
        process = self.process
        process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            process.send_signal(signal.SIGCONT)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def pauses(self) -> list[Pause]:
        file = self.control / "pauses"
        rows = file.read_text().splitlines() if file.exists() else []
        seconds = ([int(millis) / 1000 for millis in row.split()] for row in rows)
        return [Pause(start - self.seconds_ahead, end - self.seconds_ahead, gc) for start, end, gc in seconds]
