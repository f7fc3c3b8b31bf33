"""A busy RocketMQ 4.x cluster.

mq-2 has a slow disk for 20 minutes, which end 30 minutes before the logs do. Every failed attempt is
TIMEOUT_CLEAN_QUEUE, is to mq-2, and falls inside a stall. Every other host and every group is healthy.
"""

import heapq
from collections.abc import Iterator

from application import application
from records import Logs, Record, Truth, epoch_millis, fine_stamp, iso_stamp, stamp
from variety import DOMAINS, Chance

CLIENT_FRAMES = "".join(
    f"\tat org.apache.rocketmq.client.{frame}\n"
    for frame in (
        "impl.MQClientAPIImpl.processSendResponse(MQClientAPIImpl.java:671)",
        "impl.MQClientAPIImpl.sendMessageSync(MQClientAPIImpl.java:467)",
        "impl.producer.DefaultMQProducerImpl.sendKernelImpl(DefaultMQProducerImpl.java:831)",
        "producer.DefaultMQProducer.send(DefaultMQProducer.java:339)",
    )
)
SLOW_BUCKETS = "10~50ms 50~100ms 100~200ms 200~500ms 500ms~1s 1~2s 2~3s 3~4s 4~5s 5~10s 10s~".split()


def logged(at: float, text: str) -> Record:
    return at, f"{stamp(at)} {text}\n"


class Cluster:
    """Each iterator is the records of one log, in order of time."""

    def __init__(self, chance: Chance, seconds: int, topics: int) -> None:
        self.chance, self.seconds = chance, seconds
        self.topics = chance.topics(topics)
        self.groups = {topic: f"GID_{chance.choice(DOMAINS)}_{topic.upper()}" for topic in self.topics}
        starts = range(seconds - 3000, seconds - 1800, 12)
        self.stalls = [(at + chance.uniform(0, 5), chance.randint(1500, 3000)) for at in starts]

    def broker(self, number: int) -> Iterator[Record]:
        chance = self.chance
        settings = ["brokerId=0", "brokerRole=ASYNC_MASTER", "flushDiskType=ASYNC_FLUSH", "storePathRootDir=/srv/store"]
        boot = f"The broker[broker-{number}, 198.51.100.{number}:10911] boot success. serializeType=JSON"
        for text in f"brokerName=broker-{number}", *settings, boot:
            yield logged(0, f"INFO main - {text}")
        for at in chance.times(2, self.seconds):
            kind, topic, thread = chance.random(), chance.choice(self.topics), chance.randint(1, 32)
            channel = f"[id: 0x{chance.hexadecimal(8)}, L:/198.51.100.{number}:10911 - R:/{chance.peer()}]"
            if kind < 0.1:
                text = f"INFO brokerOutApi_thread_{thread % 4 + 1} - register broker[0]to name server 192.0.2.5:9876 OK"
            elif kind < 0.6:
                info = f"channel={channel}, clientId={chance.peer().replace(':', '@')}, language=JAVA, version=373"
                text = f"INFO HeartbeatThread_{thread} - new producer connected, group: PID_{topic}"
                text += f" channel: ClientChannelInfo [{info}]"
            elif kind < 0.8:
                text = (
                    "INFO NettyEventExecutor - NETTY EVENT: remove channel"
                    f"[{channel}][{chance.peer()}] from ProducerManager groupChannelTable, producer group: PID_{topic}"
                )
            else:
                message = chance.hexadecimal(32).upper()
                text = f"WARN SendMessageThread_{thread} - audit hook skipped message {message} of {topic}"
            yield logged(at, text)

    def store(self, number: int) -> Iterator[Record]:
        chance = self.chance
        records = []
        for minute in range(110, self.seconds, 60):
            puts = chance.randint(59_000, 61_000)
            buckets = f"[<=0ms]:{puts - 600} [0~10ms]:600 " + " ".join(f"[{name}]:0" for name in SLOW_BUCKETS)
            text = f"INFO StoreStatsService - [PAGECACHERT] TotalPut {puts}, PutMessageDistributeTime {buckets} "
            records.append(logged(minute, text))
        for at, millis in self.stalls if number == 2 else []:
            end = at + millis / 1000
            result = (
                f"AppendMessageResult{{status=PUT_OK, wroteBytes=274, msgId='{chance.hexadecimal(32).upper()}', "
                f"storeTimestamp={epoch_millis(at)}, pagecacheRT={millis - 3}, msgNum=1}}"
            )
            lock = f"[NOTIFYME]putMessage in lock cost time(ms)={millis - 3}, bodyLength=96"
            lock += f" AppendMessageResult={result}"
            records.append(logged(end, f"INFO FlushRealTimeService - Flush data to disk costs {millis} ms"))
            records.append(logged(end, f"WARN SendMessageThread_{chance.randint(1, 32)} - {lock}"))
        yield from sorted(records)

    def stats(self) -> Iterator[Record]:
        chance = self.chance
        usual = {topic: chance.randint(200, 3000) for topic in self.topics}
        for at in range(60, self.seconds, 60):
            puts = {topic: int(mean * chance.uniform(0.9, 1.1)) for topic, mean in usual.items()}
            rows = [("BROKER_PUT_NUMS", "DefaultCluster", sum(puts.values()))]
            for family, size in ("NUMS", 1), ("SIZE", 274):
                rows += [(f"TOPIC_PUT_{family}", topic, size * count) for topic, count in puts.items()]
                rows += [(f"GROUP_GET_{family}", f"{t}@{self.groups[t]}", size * count) for t, count in puts.items()]
            rows += [("GROUP_GET_LATENCY", f"{q}@{t}@{self.groups[t]}", puts[t] // 90) for t in puts for q in range(4)]
            for family, key, total in rows:
                figures = f"SUM: {total} TPS: {total / 60:.2f} AVGPT: 1.00"
                yield logged(at, f"INFO - [{family}] [{key}] Stats In One Minute, {figures}")

    def watermark(self) -> Iterator[Record]:
        for at in range(10, self.seconds):
            for queue in "Send", "Pull", "Query", "Transaction":
                yield logged(at, f"- [WATERMARK] {queue} Queue Size: 0 SlowTimeMills: 0")

    def collections(self) -> Iterator[Record]:
        chance = self.chance

        def decorated(at: float, tags: str, text: str) -> Record:
            return at, f"[{iso_stamp(at)}+0800][{tags}] {text}\n"

        yield decorated(0, "gc", "Using G1")
        for number, second in enumerate(range(5, self.seconds, 20)):
            at, millis = second + chance.random(), chance.uniform(8, 40)
            pause = f"GC({number}) Pause Young (Normal) (G1 Evacuation Pause)"
            yield decorated(at, "gc,start", pause)
            yield decorated(at + millis / 1000, "gc", f"{pause} 4975M->830M(8192M) {millis:.3f}ms")

    def failed_attempt(self, at: float) -> Record:
        chance = self.chance
        topic = chance.choice(self.topics)
        head = f"{fine_stamp(at)} WARN RocketmqClient - "
        queue = f"MessageQueue [topic={topic}, brokerName=broker-2, queueId={chance.randrange(8)}]"
        invocation = f"InvokeID: {chance.getrandbits(64) - 2**63}, RT: {chance.randint(201, 240)}ms"
        busy = f"period in queue: {chance.randint(200, 215)}ms, size of queue: {chance.randrange(300)}"
        properties = f"KEYS={chance.hexadecimal(12)}, UNIQ_KEY={chance.hexadecimal(32).upper()}, WAIT=true"
        return at, (
            f"{head}sendKernelImpl exception, resend at once, {invocation}, Broker: {queue}\n"
            "org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [TIMEOUT_CLEAN_QUEUE]broker busy, "
            f"start flow control for a while, {busy}\n{CLIENT_FRAMES}{chance.choice(chance.traces)}"
            f"{head}Message{{topic='{topic}', flag=0, properties={{{properties}}}, "
            f"body={list(chance.body().encode())}, transactionId='null'}}\n"
        )

    def client(self, failures: int) -> Iterator[Record]:
        chance = self.chance

        def closed(at: float) -> Record:
            text = "closeChannel: close the connection to remote address[192.0.2.5:9876] result: true"
            return at, f"{fine_stamp(at)} INFO RocketmqRemoting - {text}\n"

        stalls = chance.choices(self.stalls, k=failures)
        times = sorted(at + chance.uniform(0.4, millis / 1000 - 0.1) for at, millis in stalls)
        return heapq.merge(map(closed, chance.times(120, self.seconds)), map(self.failed_attempt, times))

    def sent(self) -> str:
        topic, message = self.chance.choice(self.topics), self.chance.hexadecimal(32).upper()
        return f"sent to {topic}: SendResult [sendStatus=SEND_OK, msgId={message}]"


def generate(
    *,
    brokers: int = 2,
    clients: int = 2,
    hours: float = 6,
    topics: int = 40,
    failures: int = 2000,
    app_lines: int = 0,
    seed: int = 1,
) -> Logs:
    """Each topic has one group, and each client about `app_lines` ordinary lines in its application log."""
    if hours < 1 or brokers < 2:
        raise ValueError("the incident needs an hour and two brokers")
    cluster = Cluster(Chance(seed), int(hours * 3600), topics)
    files: dict[str, Iterator[Record]] = {}
    for number in range(1, brokers + 1):
        files[f"mq-{number}/rocketmqlogs/broker.log"] = cluster.broker(number)
        files[f"mq-{number}/rocketmqlogs/store.log"] = cluster.store(number)
        files[f"mq-{number}/rocketmqlogs/stats.log"] = cluster.stats()
        files[f"mq-{number}/rocketmqlogs/watermark.log"] = cluster.watermark()
        files[f"mq-{number}/rmq_srv_gc_80.log"] = cluster.collections()
    share, rest = divmod(failures, clients)
    for number in range(1, clients + 1):
        files[f"app-{number}/rocketmqlogs/rocketmq_client.log"] = cluster.client(share + (number <= rest))
        if app_lines:
            ordinary = application(cluster.chance, cluster.seconds, app_lines, cluster.sent)
            files[f"app-{number}/application.log"] = ordinary
    return Logs({name: list(records) for name, records in files.items()}, Truth({"mq-2": "slow-disk"}, failures))
