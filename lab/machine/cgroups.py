"""CPU and block limits, through cgroup v1."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path("/sys/fs/cgroup")
CONTROLLERS = ("cpu", "blkio")


def available() -> bool:
    return all((ROOT / controller / "tasks").exists() for controller in CONTROLLERS)


class Cgroup:
    def __init__(self, name: str, cleanup: ExitStack) -> None:
        self.name = name
        self.folders = [ROOT / controller / name for controller in CONTROLLERS]
        for folder in self.folders:
            folder.mkdir()
            cleanup.callback(folder.rmdir)

    def set(self, key: str, value: object) -> None:
        controller = key.split(".")[0]
        (ROOT / controller / self.name / key).write_text(str(value))

    def limit_cpu(self, percent: int) -> None:
        # Periods this short make the process slow, where the default 100 ms would make it pause.
        period_us = 10_000
        self.set("cpu.cfs_period_us", period_us)
        self.set("cpu.cfs_quota_us", period_us * percent // 100)

    @contextmanager
    def throttling(self, direction: str, device: str, bytes_per_second: int) -> Iterator[None]:
        key = f"blkio.throttle.{direction}_bps_device"
        self.set(key, f"{device} {bytes_per_second}")
        try:
            yield
        finally:
            self.set(key, f"{device} 0")
