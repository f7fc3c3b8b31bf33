"""A busy Kafka 2.8 cluster.

kafka-2 stops for ten full collections in 20 minutes, which end 30 minutes before the logs do. Its leaders drop it
from their ISRs, and the sends to it time out and are retried. Every other host and every group is healthy.
"""

import g1
import kafka_routine
from application import application
from kafka_cluster import Cluster, Partition
from records import Logs, Truth
from variety import Chance

FAULTY = 2


def fall_behind(cluster: Cluster, partition: Partition, pause: g1.Pause, version: int) -> None:
    (start, end), name, leader = pause, partition.name, partition.replicas[0]
    whole = ",".join(map(str, partition.replicas))
    rest = ",".join(str(broker) for broker in partition.replicas if broker != FAULTY)
    dropped, back = start + cluster.chance.uniform(10, 15), end + cluster.chance.uniform(0.5, 3)
    stuck, prefix = partition.offset(start), f"INFO [Partition {name} broker={leader}]"
    shrinking = (
        f"Shrinking ISR from {whole} to {rest}. Leader: (highWatermark: {stuck}, endOffset: "
        f"{partition.offset(dropped)}). Out of sync replicas: (brokerId: {FAULTY}, endOffset: {stuck})."
    )
    cluster.log(leader, dropped, f"{prefix} {shrinking}", "kafka.cluster.Partition")
    for at, isr, new in (dropped + 0.02, rest, version + 1), (back, f"{rest},{FAULTY}", version + 2):
        cluster.controller(at, "DEBUG", f"ISR for partition {name} updated to [{isr}] and zkVersion updated to [{new}]")
        updated = f"{prefix} ISR updated to {isr} and version updated to [{new}]"
        cluster.log(leader, at, updated, "kafka.cluster.Partition")


def retry_sends(cluster: Cluster, failures: int) -> None:
    chance = cluster.chance
    led = [partition.name for partition in cluster.partitions if partition.replicas[0] == FAULTY]
    for start, end in chance.choices(cluster.pauses[FAULTY], k=failures):
        at, name, client = chance.uniform(start + 10, end), chance.choice(led), chance.choice(cluster.clients)
        producer, reason = f"producer-{chance.randint(1, 4)}", f"Disconnected from node {FAULTY}"
        for text in (
            f"Got error produce response with correlation id {chance.randrange(10**7)} on topic-partition {name}, "
            f"retrying (2147483646 attempts left). Error: NETWORK_EXCEPTION. Error Message: {reason}",
            f"Received invalid metadata error in produce request on partition {name} due to "
            f"org.apache.kafka.common.errors.NetworkException: {reason}. Going to request metadata update now",
        ):
            thread, logger = f"kafka-producer-network-thread | {producer}", "o.a.k.clients.producer.internals.Sender"
            cluster.client(client, at, "WARN", thread, logger, f"[Producer clientId={producer}] {text}")


def generate(
    *,
    brokers: int = 6,
    clients: int = 8,
    hours: float = 16,
    topics: int = 150,
    failures: int = 2000,
    app_lines: int = 10_000,
    seed: int = 1,
) -> Logs:
    """Each topic has one group, and each client about `app_lines` ordinary lines in its log."""
    if hours < 1 or brokers < 3:
        raise ValueError("the incident needs an hour and three brokers")
    chance, seconds = Chance(seed), int(hours * 3600)
    cluster = Cluster(chance, seconds, brokers, clients, topics)
    starts = (due + chance.uniform(0, 60) for due in range(seconds - 3000, seconds - 1800, 120))
    cluster.pauses[FAULTY] = [(start, start + chance.uniform(16, 20)) for start in starts]

    def sent() -> str:
        partition = chance.choice(cluster.partitions)
        return f"sent {chance.uuid()} to {partition.name}@{partition.offset(chance.uniform(0, seconds))}"

    kafka_routine.start(cluster)
    kafka_routine.segments(cluster)
    kafka_routine.new_topics(cluster)
    kafka_routine.rebalances(cluster)
    kafka_routine.housekeeping(cluster)
    for number, pause in enumerate(cluster.pauses[FAULTY]):
        for partition in cluster.partitions:
            if FAULTY in partition.replicas[1:]:
                fall_behind(cluster, partition, pause, 2 * number)
    retry_sends(cluster, failures)
    for broker, pauses in cluster.pauses.items():
        cluster.files[f"kafka-{broker}/kafkaServer-gc.log"] += g1.collections(chance, seconds, pauses)
    for client in cluster.clients:
        cluster.files[f"app-{client}/app.log"] += application(chance, seconds, app_lines, sent)
    return Logs(cluster.ordered(), Truth({f"kafka-{FAULTY}": "gc-pause"}, failures))
