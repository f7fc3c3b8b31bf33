"""A broker's data disk: an ext4 image that lies on a second one, so that the device under it can be stalled."""

import fcntl
import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lab.support import sh

# RocketMQ judges fullness in percent and maps 1 GiB files. The images are sparse.
SIZE_GIB = 20
SECTOR = 512
# From linux/ext4.h.
EXT4_IOC_SHUTDOWN, NO_LOG_FLUSH = 0x8004587D, 2


def make_image(image: Path, gib: int, *options: str) -> Path:
    sh("truncate", "--size", f"{gib}G", image)
    sh("mkfs.ext4", "-q", "-m", 0, "-N", 8192, "-E", "lazy_itable_init=0", *options, image)
    return image


class Volume:
    """A file system on a loop device, which the kernel frees when it is unmounted."""

    def __init__(self, image: Path, path: Path, stable_writes: bool, cleanup: ExitStack) -> None:
        loop = Path(sh("losetup", "--find", "--show", image).strip())
        try:
            # A file system reads this when it is mounted, and the device keeps it for its next user.
            setting = Path("/sys/block") / loop.name / "queue/stable_writes"
            usual = setting.read_text()
            setting.write_text(str(int(stable_writes)))
            path.mkdir(exist_ok=True)
            sh("mount", "-o", "errors=remount-ro", loop, path)
        finally:
            sh("losetup", "--detach", loop)
        cleanup.callback(sh, "umount", path)
        cleanup.callback(setting.write_text, usual)
        self.path, self.loop = path, loop
        self.device = f"{os.major(path.stat().st_dev)}:{os.minor(path.stat().st_dev)}"

    def set_read_ahead(self, kilobytes: int, cleanup: ExitStack) -> None:
        setting = Path("/sys/block") / self.loop.name / "queue/read_ahead_kb"
        cleanup.callback(setting.write_text, setting.read_text())
        setting.write_text(str(kilobytes))

    @contextmanager
    def frozen(self) -> Iterator[None]:
        sh("fsfreeze", "--freeze", self.path)
        try:
            yield
        finally:
            sh("fsfreeze", "--unfreeze", self.path)

    def shut_down(self) -> None:
        """From now on every request fails with EIO."""
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.ioctl(descriptor, EXT4_IOC_SHUTDOWN, struct.pack("I", NO_LOG_FLUSH))
        finally:
            os.close(descriptor)

    def bytes_read(self) -> int:
        return SECTOR * int((Path("/sys/dev/block") / self.device / "stat").read_text().split()[2])

    def drop_cache(self) -> None:
        for file in filter(Path.is_file, self.path.rglob("*")):
            with file.open("rb") as handle:
                os.fsync(handle)
                os.posix_fadvise(handle.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


class Disk:
    """With `stable_writes`, as on RAID 5, a page that is being written out blocks whoever touches it."""

    def __init__(self, scratch: Path, path: Path, stable_writes: bool, cleanup: ExitStack) -> None:
        lower = make_image(scratch / "backing.img", SIZE_GIB + 1, "-O", "^has_journal")
        self.backing = Volume(lower, scratch / "backing", False, cleanup)
        upper = make_image(self.backing.path / "data.img", SIZE_GIB, "-J", "size=32")
        self.data = Volume(upper, path, stable_writes, cleanup)

    def drop_cache(self) -> None:
        self.data.drop_cache()
        self.backing.drop_cache()
