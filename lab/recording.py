"""A recording on disk: `logs.tar.xz`, `truth.json`, and what steps attached."""

import io
import json
import lzma
import shutil
import tarfile
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path

from lab.support import Json

LOGS, TRUTH = "logs.tar.xz", "truth.json"


def without(withheld: Sequence[str], hosts: Iterable[dict[str, bytes]]) -> dict[str, bytes]:
    """The files of all hosts, but for those that match a pattern."""
    files = (file for host in hosts for file in host.items())
    return {name: data for name, data in files if not any(fnmatch(name, pattern) for pattern in withheld)}


def pack(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        # Like files side by side compress far better.
        for name in sorted(files, key=lambda name: (Path(name).name, name)):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            tar.addfile(member, io.BytesIO(files[name]))
    return lzma.compress(archive.getvalue())


def write(folder: Path, logs: dict[str, bytes], truth: Json, attachments: dict[str, str]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / LOGS).write_bytes(pack(logs))
    for name, text in {TRUTH: json.dumps(truth, indent=1) + "\n", **attachments}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
