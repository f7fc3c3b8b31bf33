"""Inputs that grow in one respect each, to show that ten times as much takes about ten times as long."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import exports
import fleet
import rocketmq
from inputs import Input, written
from records import Logs, Truth


def hours(scale: int) -> Logs:
    return rocketmq.generate(hours=1.5 * scale, failures=200)


def pods(scale: int) -> Logs:
    return rocketmq.generate(brokers=2, clients=50 * scale - 2, hours=1, topics=4, failures=200 * scale, app_lines=400)


def hosts(scale: int) -> Logs:
    return rocketmq.generate(brokers=4 * scale, hours=1, topics=10, failures=200)


def topics(scale: int) -> Logs:
    return rocketmq.generate(hours=1, topics=80 * scale, failures=200)


def errors(scale: int) -> Logs:
    return rocketmq.generate(hours=1, topics=10, failures=4000 * scale)


def groups(out: Path, scale: int) -> None:
    """300 or 3,000 consumer groups in stats.log, each reading half of what is written."""
    fleet.write_broker(out, 1, 2 * 3600, [])
    stats = out / "mq-1/rocketmqlogs/stats.log"
    lines = stats.read_text().splitlines(keepends=True)
    reading = "{} INFO - [GROUP_GET_NUMS] [orders@group-{}] Stats In One Minute, SUM: 1650 TPS: 27.50 AVGPT: 1.00\n"
    with stats.open("w") as file:
        for line in lines:
            readers = 300 * scale if "[TOPIC_PUT_SIZE]" in line else 0
            file.writelines([line, *(reading.format(line[:19], number) for number in range(readers))])


def wordings(out: Path, scale: int) -> None:
    fleet.warnings(out, wordings=10_000 * scale, lines=100_000 * scale)


def absent_brokers(out: Path, scale: int) -> None:
    """3,000 or 30,000 addresses that refuse a client three times each, and whose logs are not there."""
    brokers = 3000 * scale

    def refusal(send: int) -> str:
        address = f"198.51.100.{send % 200}:{10000 + send % brokers // 200}"
        exception = f"org.apache.rocketmq.remoting.exception.RemotingConnectException: connect to {address} failed"
        return fleet.failed_attempt(send, 1, 6, exception)

    fleet.write_client(out, 1, [(send / 50, refusal(send)) for send in range(3 * brokers)])


def varied(
    generate: Callable[[int], Logs], form: Callable[[Logs, Path], None] = exports.files
) -> Callable[[Path, int], Truth | None]:
    return lambda out, scale: written(partial(generate, scale), form)(out)


GROWTHS: dict[str, Callable[[Path, int], Truth | None]] = {
    "hours": varied(hours),
    "hours of an export": varied(hours, exports.fluent_bit),
    "pods of an export": varied(pods, exports.fluent_bit),
    "hosts": varied(hosts),
    "topics": varied(topics),
    "errors": varied(errors),
    "groups": groups,
    "wordings": wordings,
    "absent brokers": absent_brokers,
}


def scaled(name: str, scale: int) -> Input:
    return Input(f"{name.replace(' ', '-')}-{scale}", lambda out: GROWTHS[name](out, scale))
