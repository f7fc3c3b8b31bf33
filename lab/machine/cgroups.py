"""CPU, block and memory limits, through cgroup v1."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path("/sys/fs/cgroup")
CONTROLLERS = ("cpu", "blkio", "memory")


def available() -> bool:
    return all((ROOT / controller / "tasks").exists() for controller in CONTROLLERS)


def own_memory_group() -> Path:
    rows = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    return Path(next(path for _, controllers, path in rows if controllers == "memory"))


class Cgroup:
    def __init__(self, name: str, cleanup: ExitStack) -> None:
        # Under the caller's, so that any limit on the caller's memory still holds for the run.
        self.memory_path = str(own_memory_group() / name)
        self.folders = {controller: ROOT / controller / name for controller in CONTROLLERS}
        self.folders["memory"] = ROOT / "memory" / self.memory_path.lstrip("/")
        for folder in self.folders.values():
            folder.mkdir()
            cleanup.callback(folder.rmdir)

    def file(self, key: str) -> Path:
        return self.folders[key.split(".")[0]] / key

    def set(self, key: str, value: object) -> None:
        self.file(key).write_text(str(value))

    def get(self, key: str) -> str:
        return self.file(key).read_text()

    def counters(self, key: str) -> dict[str, int]:
        return {name: int(value) for name, value in map(str.split, self.get(key).splitlines())}

    def unreclaimable(self) -> int:
        counters = self.counters("memory.stat")
        return counters["rss"] + counters["shmem"] + int(self.get("memory.kmem.usage_in_bytes"))

    def oom_kills(self) -> int:
        return self.counters("memory.oom_control")["oom_kill"]

    def limit_cpu(self, percent: int) -> None:
        # Periods this short make the process slow, where the default 100 ms would make it pause.
        period_us = 10_000
        self.set("cpu.cfs_period_us", period_us)
        self.set("cpu.cfs_quota_us", period_us * percent // 100)

    @contextmanager
    def throttling(self, direction: str, device: str, per_second: int, unit: str = "bps") -> Iterator[None]:
        """The unit is `bps` for bytes, or `iops` for requests."""
        key = f"blkio.throttle.{direction}_{unit}_device"
        self.set(key, f"{device} {per_second}")
        try:
            yield
        finally:
            self.set(key, f"{device} 0")
