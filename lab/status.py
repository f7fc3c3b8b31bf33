"""How a fault stood when the logs ended, by the rules of docs/json.md and the lab's own times."""

from itertools import pairwise

from lab.support import Span

# A fault is over once it has stayed away for so many times its longest pause.
PAUSES_UNTIL_OVER = 3
# Seconds after an episode in which nobody could say whether the trouble still goes on.
JUST_NOW = 30


def statuses(spans: list[Span], logs_end: float, stays: bool, is_replaced: bool) -> list[str]:
    """The right one, and then any that is as good. `spans` are the episodes that began before the logs ended."""
    if is_replaced:
        return ["replaced"]
    quiet = logs_end - spans[-1][1]
    pauses = [start - end for (_, end), (start, _) in pairwise(spans)]
    if stays or quiet < 0:
        return ["ongoing", "recurring"] if pauses else ["ongoing"]
    if pauses and quiet < PAUSES_UNTIL_OVER * max(pauses):
        return ["recurring", "ongoing"] if quiet < JUST_NOW else ["recurring"]
    return ["over"]
