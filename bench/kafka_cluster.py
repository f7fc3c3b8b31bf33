"""The hosts, partitions and logs of a Kafka cluster, and the layouts of its lines."""

from collections import defaultdict
from dataclasses import dataclass

from records import Record, fine_stamp, in_order
from variety import DOMAINS, Chance

CONTROLLER = 1
DATA = "/srv/kafka/data/kafka-logs"


@dataclass
class Partition:
    name: str
    # The first is the leader.
    replicas: list[int]
    records_per_second: float

    def offset(self, at: float) -> int:
        return int(self.records_per_second * (at + 30 * 86_400))


class Cluster:
    """Lines can be added in any order. Those that fall in a broker's pause are written when it wakes."""

    def __init__(self, chance: Chance, seconds: int, brokers: int, clients: int, topics: int) -> None:
        self.chance, self.seconds = chance, seconds
        self.brokers, self.clients = range(1, brokers + 1), range(1, clients + 1)
        self.topics = {topic: self.assign(topic) for topic in chance.topics(topics)}
        self.partitions = [partition for partitions in self.topics.values() for partition in partitions]
        self.groups = {topic: f"{chance.choice(DOMAINS)}-{topic}" for topic in self.topics}
        self.pauses: dict[int, list[tuple[float, float]]] = {broker: [] for broker in self.brokers}
        self.files: defaultdict[str, list[Record]] = defaultdict(list)

    def assign(self, topic: str) -> list[Partition]:
        chance, rate = self.chance, self.chance.uniform(20, 900)
        return [
            Partition(f"{topic}-{index}", chance.sample(self.brokers, 3), rate * chance.uniform(0.8, 1.2))
            for index in range(chance.choice((3, 6, 12, 12, 24)))
        ]

    def log(self, broker: int, at: float, text: str, logger: str, file: str = "server.log") -> None:
        for start, end in self.pauses[broker]:
            if start < at < end:
                at = end
        if at < self.seconds:
            self.files[f"kafka-{broker}/{file}"].append((at, f"[{fine_stamp(at)}] {text} ({logger})\n"))

    def controller(self, at: float, level: str, text: str) -> None:
        text = f"{level} [Controller id={CONTROLLER}] {text}"
        self.log(CONTROLLER, at, text, "kafka.controller.KafkaController", "controller.log")

    def state_change(self, broker: int, at: float, text: str) -> None:
        self.log(broker, at, f"INFO {text}", "state.change.logger", "state-change.log")

    def client(self, number: int, at: float, level: str, thread: str, logger: str, text: str) -> None:
        line = f"{fine_stamp(at, '.')} {level:>5} 1 --- [{thread[-15:]:>15}] {logger:40} : {text}\n"
        self.files[f"app-{number}/app.log"].append((at, line))

    def ordered(self) -> dict[str, list[Record]]:
        return {name: in_order(records) for name, records in self.files.items()}
