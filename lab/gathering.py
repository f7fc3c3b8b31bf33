"""Gathers a host's logs with `mqdoctor collect`, run on that host as an operator would."""

import shutil
import subprocess
import tarfile
from pathlib import Path, PurePosixPath

from lab.cluster import Cluster
from lab.machine import rotation
from lab.machine.host import Host
from lab.support import LAB, PATIENCE, LabError

MANIFEST, BUNDLE = "mqdoctor-manifest.txt", "bundle.tar.gz"
NO_LOGS = 2


def by_collect(cluster: Cluster, host: Host, binary: Path) -> dict[str, bytes]:
    """With no TARGET, in a network that has no way out."""
    program = ["/srv/lab/mqdoctor", "collect", "--since", "2h", "-o", f"/srv/lab/{BUNDLE}"]
    # No running server points at these logs.
    if host.role == "app" or not host.is_running:
        program += ["--include", f"{host.home}/logs/*.log*"]
    others = [str(other.process.pid) for other in cluster.hosts.values() if other is not host and other.is_running]
    # The host sees its own /srv, but not every folder of the machine.
    copies = [shutil.copy(binary, host.control / "mqdoctor"), shutil.copy(LAB / "machine/alone.sh", host.control)]
    alone = ["sh", "/srv/lab/alone.sh", " ".join(others)]
    done = subprocess.run(
        host.entering(cluster.jdk, cluster.kits[host.role], [*alone, *program]),
        env=host.environment | {"HOME": host.home},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PATIENCE,
    )
    for copy in copies:
        Path(copy).unlink()
    # A healthy name server or controller can log nothing for minutes.
    if done.returncode == NO_LOGS and host.role == "coordinator":
        return {}
    if done.returncode:
        raise LabError(f"`{' '.join(program)}` failed on {host.name}:\n{done.stdout}{done.stderr}")
    return unpack(host.control / BUNDLE, host.name)


def unpack(bundle: Path, host: str) -> dict[str, bytes]:
    """The folder that has the manifest, under the name that the truth gives the host."""
    with tarfile.open(bundle) as tar:
        files = {PurePosixPath(member.name): content.read() for member in tar if (content := tar.extractfile(member))}
    if not (folder := next((path.parent for path in files if path.name == MANIFEST), None)):
        raise LabError(f"the bundle of {host} has no {MANIFEST}")
    inside = {path.relative_to(folder): data for path, data in files.items() if path.is_relative_to(folder)}
    return {f"{host}/{path}": rotation.without_hole(data) for path, data in inside.items()}
