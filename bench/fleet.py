"""Plain RocketMQ logs in which nearly every line is kept: a long-lived fleet, and warnings in many wordings."""

import random
from collections.abc import Iterator
from pathlib import Path

from exports import write
from records import Truth, fine_stamp, iso_stamp, stamp

DAY = 86_400
FRAME = "\tat org.apache.rocketmq.client.impl.MQClientAPIImpl.sendMessageSync(MQClientAPIImpl.java:521)"
SETTINGS = ["brokerId=0", "brokerRole=ASYNC_MASTER", "flushDiskType=ASYNC_FLUSH", "storePathRootDir=/srv/store"]
SLOW_BUCKETS = ["10~50ms", "50~100ms", "100~200ms", "200~500ms", "500ms~1s", "1~2s", "2~3s", "3~4s", "4~5s", "5~10s"]

# Seconds from START, and the text after the stamp.
Lines = list[tuple[float, str]]


def address(broker: int) -> str:
    return f"198.51.100.{broker}:10911"


def failed_attempt(send: int, broker: int, took_ms: int, exception: str) -> str:
    queue = f"MessageQueue [topic=orders, brokerName=broker-{broker}, queueId={send % 4}]"
    header = f"WARN RocketmqClient - sendKernelImpl exception, resend at once, InvokeID: {2 * send}, RT: {took_ms}ms"
    return f"{header}, Broker: {queue}\n{exception}\n{FRAME}"


def busy(send: int, broker: int) -> str:
    words = "[TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 208ms"
    exception = f"org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: {words}"
    return failed_attempt(send, broker, 201 + send % 40, f"{exception}, size of queue: {5 + send % 20}")


def timeout(send: int, broker: int) -> str:
    exception = "org.apache.rocketmq.remoting.exception.RemotingTimeoutException: wait response on the channel"
    return failed_attempt(send, broker, 3010, f"{exception} <{address(broker)}> timeout, 3000(ms)")


def stall(at: float, millis: int) -> Lines:
    end = at + millis / 1000
    return [
        (end, f"INFO FlushRealTimeService - Flush data to disk costs {millis} ms"),
        (end, f"WARN SendMessageThread_1 - [NOTIFYME]putMessage in lock cost time(ms)={millis - 3}, bodyLength=96"),
    ]


def write_broker(out: Path, number: int, seconds: int, trouble: Lines) -> None:
    """A healthy broker's periodic lines and collections, and the `trouble` of its store.log."""
    chance, logs = random.Random(number), out / f"mq-{number}/rocketmqlogs"
    boot = f"The broker[broker-{number}, {address(number)}] boot success. serializeType=JSON"
    broker: Lines = [(0, f"INFO main - {line}") for line in [f"brokerName=broker-{number}", *SETTINGS, boot]]
    store, stats = list(trouble), Lines()
    for at in range(60, seconds, 60):
        puts = 3300 + chance.randint(-100, 100)
        buckets = f"[<=0ms]:{puts - 600} [0~10ms]:600 " + " ".join(f"[{name}]:0" for name in [*SLOW_BUCKETS, "10s~"])
        histogram = f"[PAGECACHERT] TotalPut {puts}, PutMessageDistributeTime {buckets}"
        store.append((at + 50, f"INFO StoreStatsService - {histogram}"))
        broker.append((at + 7, "INFO brokerOutApi_thread_1 - register broker[0]to name server 192.0.2.5:9876 OK"))
        for family, key, total in [
            ("BROKER_PUT_NUMS", "DefaultCluster", puts),
            ("TOPIC_PUT_NUMS", "orders", puts),
            ("TOPIC_PUT_SIZE", "orders", 274 * puts),
        ]:
            figures = f"SUM: {total} TPS: {total / 60:.2f} AVGPT: 1.00"
            stats.append((at, f"INFO - [{family}] [{key}] Stats In One Minute, {figures}"))
    for name, lines in ("broker", broker), ("store", sorted(store)), ("stats", stats):
        write(logs / f"{name}.log", (f"{stamp(at)} {text}\n" for at, text in lines))
    write(logs.parent / "rmq_srv_gc_80.log", collections(seconds, chance))


def collections(seconds: int, chance: random.Random) -> Iterator[str]:
    def decorated(at: float, tags: str, text: str) -> str:
        return f"[{iso_stamp(at)}+0800][{tags}] {text}\n"

    yield decorated(0, "gc", "Using G1")
    for number, second in enumerate(range(5, seconds, 45)):
        at, millis = second + chance.random(), chance.uniform(8, 40)
        pause, end = f"GC({number}) Pause Young (Normal) (G1 Evacuation Pause)", at + millis / 1000
        yield decorated(at, "gc,start", pause)
        yield decorated(end, "gc", f"{pause} 4975M->830M(8192M) {millis:.3f}ms")
        yield decorated(end, "gc,cpu", f"GC({number}) User={millis / 300:.2f}s Sys=0.00s Real={millis / 1000:.2f}s")


def write_client(out: Path, number: int, lines: Lines) -> None:
    write(out / f"app-{number}/rocketmq_client.log", (f"{fine_stamp(at)} {text}\n" for at, text in sorted(lines)))


def fleet(out: Path, brokers: int = 50, clients: int = 200, days: int = 3) -> Truth:
    """Every host has the odd slow flush or timeout, and on the last day mq-2 has a slow disk."""
    chance, seconds = random.Random(1), days * DAY
    closed = "INFO RocketmqRemoting - closeChannel: close the connection to remote address[192.0.2.5:9876] result: true"
    logs: list[Lines] = [[(at, closed) for at in range(10, seconds, 1800)] for _ in range(clients)]
    for log in logs:
        log += [(chance.uniform(600, seconds - 600), timeout(n, chance.randint(1, brokers))) for n in range(3 * days)]
    incident, at = Lines(), seconds - DAY / 4
    for number in range(16):
        at, millis = at + chance.uniform(5, 15), chance.randint(600, 3000)
        incident += stall(at, millis)
        for send in range(100 * (number + 1), 100 * (number + 1) + 12):
            chance.choice(logs).append((at + chance.uniform(0.2, millis / 1000), busy(send, 2)))
    for number in range(1, brokers + 1):
        flushes = [stall(chance.uniform(600, seconds - 600), chance.randint(500, 900))[0] for _ in range(4 * days)]
        write_broker(out, number, seconds, flushes + (incident if number == 2 else []))
    for number, log in enumerate(logs, 1):
        write_client(out, number, log)
    return Truth({"mq-2": "slow-disk"}, sum(text != closed for log in logs for _, text in log))


def warnings(out: Path, wordings: int = 20_000, lines: int = 1_500_000) -> None:
    """Two brokers whose broker.log is warnings that differ in their figures, and half of them in their words too."""
    chance = random.Random(2)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(4, 9))) for _ in range(400)]
    unknown = [" ".join(chance.choices(words, k=6)) for _ in range(wordings)]
    known = [
        "the consumer's group info not exist, group: group-{}",
        "SCAN: remove expired channel from ConsumerManager consumerTable. channel=192.0.2.101:{}, consumerGroup=audit",
        "NETTY SERVER PIPELINE: IDLE exception [192.0.2.101:{}]",
    ]
    for number in 1, 2:
        write_broker(out, number, DAY, [])
        with (out / f"mq-{number}/rocketmqlogs/broker.log.1").open("w") as file:
            for line in range(lines // 2):
                text = chance.choice(known) if line % 2 else chance.choice(unknown) + " for request {}"
                at = 10 + line * (DAY - 20) / (lines // 2)
                file.write(f"{stamp(at)} WARN AdminBrokerThread_1 - {text.format(chance.randint(1024, 65535))}\n")
