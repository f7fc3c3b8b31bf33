"""A broker's data disk: an ext4 image that lies on a second one, so that the device under it can be stalled."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lab.support import sh

# RocketMQ judges fullness in percent and maps 1 GiB files. The images are sparse.
SIZE_GIB = 20


class Volume:
    """A file system on a loop device, which the kernel frees when it is unmounted."""

    def __init__(self, image: Path, gib: int, path: Path, cleanup: ExitStack, *mkfs: str) -> None:
        sh("truncate", "--size", f"{gib}G", image)
        sh("mkfs.ext4", "-q", "-m", 0, "-N", 8192, "-E", "lazy_itable_init=0", *mkfs, image)
        path.mkdir(exist_ok=True)
        sh("mount", "-o", "loop", image, path)
        cleanup.callback(sh, "umount", path)
        self.path, self.cleanup = path, cleanup
        self.device = f"{os.major(path.stat().st_dev)}:{os.minor(path.stat().st_dev)}"

    def tune(self, key: str, value: int) -> None:
        """Loop devices keep their queue settings for the next user, so they are put back."""
        setting = Path("/sys/dev/block") / self.device / "queue" / key
        self.cleanup.callback(setting.write_text, setting.read_text())
        setting.write_text(str(value))

    @contextmanager
    def frozen(self) -> Iterator[None]:
        sh("fsfreeze", "--freeze", self.path)
        try:
            yield
        finally:
            sh("fsfreeze", "--unfreeze", self.path)

    def drop_cache(self) -> None:
        for file in filter(Path.is_file, self.path.rglob("*")):
            with file.open("rb") as handle:
                os.fsync(handle)
                os.posix_fadvise(handle.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


class Disk:
    """With `stable_writes`, as on RAID 5, a page that is being written out blocks whoever touches it."""

    def __init__(self, scratch: Path, path: Path, stable_writes: bool, cleanup: ExitStack) -> None:
        self.backing = Volume(scratch / "backing.img", SIZE_GIB + 1, scratch / "backing", cleanup, "-O", "^has_journal")
        self.data = Volume(self.backing.path / "data.img", SIZE_GIB, path, cleanup, "-J", "size=32")
        self.data.tune("stable_writes", int(stable_writes))

    def drop_cache(self) -> None:
        self.data.drop_cache()
        self.backing.drop_cache()
