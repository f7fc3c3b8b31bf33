"""An application's own log, with warnings and errors that are not about its brokers."""

from collections.abc import Callable, Iterator

from records import Record, fine_stamp
from variety import DOMAINS, VERBS, Chance


def application(chance: Chance, seconds: int, lines: int, sent: Callable[[], str]) -> Iterator[Record]:
    """About that many records. `sent` words a send that succeeded."""
    for at in chance.times(seconds / lines, seconds) if lines else ():
        kind, domain = chance.random(), chance.choice(DOMAINS)
        level = "ERROR" if kind < 0.01 else " WARN" if kind < 0.05 else " INFO"
        thread = chance.choice(("nio-8080-exec-", "ConsumeMessageThread_", "task-")) + str(chance.randint(1, 64))
        logger = f"c.e.{domain}.{domain.title()}Service"
        head = f"{fine_stamp(at, '.')} {level} [{chance.hexadecimal(16)}] 1 --- [{thread}] {logger} : "
        if kind < 0.01:
            text = f"cannot save {chance.body()}\njava.sql.SQLException: Deadlock found\n"
            text += chance.choice(chance.traces)[:-1]
        elif kind < 0.05:
            text = f"slow call to {chance.choice(DOMAINS)} at {chance.peer()}: {chance.randint(500, 9000)} ms"
        elif kind < 0.4:
            text = sent()
        else:
            text = f"POST /{domain}/{chance.choice(VERBS)} from {chance.peer()} {chance.body()}"
        yield at, f"{head}{text}\n"
