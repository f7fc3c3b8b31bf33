"""Records several scenarios, some of them side by side."""

import os
import signal
import subprocess
import time
from collections.abc import Callable

from lab.catalogue import Plan

POLL = 0.2


def record_all(plans: list[Plan], jobs: int, start: Callable[[Plan], subprocess.Popen[bytes]]) -> list[str]:
    """Returns the names of those that failed. The longest go first, so that the short ones fill in beside them."""
    waiting = sorted(plans, key=lambda plan: -plan.scenario.seconds)
    running: dict[str, subprocess.Popen[bytes]] = {}
    failed = []
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                plan = waiting.pop(0)
                running[plan.scenario.name] = start(plan)
            time.sleep(POLL)
            for name in [name for name, child in running.items() if child.poll() is not None]:
                if running.pop(name).returncode:
                    failed.append(name)
    finally:
        for child in running.values():
            if child.poll() is None:
                # unshare does not pass signals on, so its whole group is told.
                os.killpg(child.pid, signal.SIGTERM)
        for child in running.values():
            child.wait()
    return failed
