"""What a healthy Kafka 2.8 cluster with ZooKeeper logs.

The recordings are too short for a segment to roll or expire: those wordings are from published logs of brokers.
"""

from kafka_cluster import CONTROLLER, DATA, Cluster, Partition
from records import epoch_millis

LOG = "kafka.log.Log"
FETCHER = "kafka.server.ReplicaFetcherThread"
COORDINATOR = "kafka.coordinator.group.GroupCoordinator"
VERSION = "Kafka version: 2.8.2"
RETENTION = 86_400


def settings(values: dict[str, object]) -> str:
    return "".join(f"\t{key} = {value}\n" for key, value in values.items())


def start(cluster: Cluster) -> None:
    """The timeouts are such that a pause of 16 s fails sends and shrinks ISRs, but ends no ZooKeeper session."""
    for broker in cluster.brokers:
        listener = f"PLAINTEXT://kafka-{broker}:9092"
        values = {
            "broker.id": broker,
            "listeners": listener,
            "log.dirs": DATA,
            "min.insync.replicas": 2,
            "replica.lag.time.max.ms": 10_000,
            "zookeeper.session.timeout.ms": 45_000,
        }
        registered = f"Registered broker {broker} at path /brokers/ids/{broker} with addresses: {listener}"
        first = "INFO Registered kafka:type=kafka.Log4jController MBean"
        cluster.log(broker, 0, first, "kafka.utils.Log4jControllerRegistration$")
        cluster.log(broker, 0.1, "INFO starting", "kafka.server.KafkaServer")
        for text, logger in [
            (f"KafkaConfig values: \n{settings(values)}", "kafka.server.KafkaConfig"),
            (f"Awaiting socket connections on kafka-{broker}:9092.", "kafka.network.Acceptor"),
            (f"{registered}, czxid (broker epoch): {60 + broker}", "kafka.zk.KafkaZkClient"),
            (VERSION, "org.apache.kafka.common.utils.AppInfoParser"),
            (f"Kafka startTimeMs: {epoch_millis(1)}", "org.apache.kafka.common.utils.AppInfoParser"),
            (f"[KafkaServer id={broker}] started", "kafka.server.KafkaServer"),
        ]:
            cluster.log(broker, 1, f"INFO {text}", logger)
    elected = "successfully elected as the controller. Epoch incremented to 1 and epoch zk version is now 1"
    cluster.controller(0.8, "INFO", f"{CONTROLLER} {elected}")
    for partition in cluster.partitions:
        take_roles(cluster, partition, 2 + cluster.chance.random(), partition.offset(0))
    producer = settings({"acks": -1, "enable.idempotence": "true", "request.timeout.ms": 10_000, "retries": 2**31 - 1})
    for client in cluster.clients:
        dump = f"ProducerConfig values: \n{producer}"
        cluster.client(client, 4, "INFO", "main", "o.a.k.clients.producer.ProducerConfig", dump)
        cluster.client(client, 4, "INFO", "main", "o.a.kafka.common.utils.AppInfoParser", VERSION)


def take_roles(cluster: Cluster, partition: Partition, at: float, offset: int) -> None:
    name, (leader, *followers) = partition.name, partition.replicas
    starts = f"{name} starts at leader epoch 0 from offset {offset} with high watermark {offset}"
    isr = f"ISR [{','.join(map(str, partition.replicas))}] addingReplicas [] removingReplicas []"
    cluster.state_change(leader, at, f"[Broker id={leader}] Leader {starts} {isr}. Previous leader epoch was -1.")
    for broker in followers:
        cluster.state_change(broker, at, f"[Broker id={broker}] Follower {starts}. Previous leader epoch was -1.")
    for broker in partition.replicas:
        loaded = f"Log loaded for partition {name} with initial high watermark {offset}"
        cluster.log(broker, at, f"INFO [Partition {name} broker={broker}] {loaded}", "kafka.cluster.Partition")


def segments(cluster: Cluster) -> None:
    """Each replica rolls a segment about once an hour, and deletes its oldest at the next check of retention."""
    chance, log = cluster.chance, cluster.log
    for partition in cluster.partitions:
        name, period = partition.name, chance.randint(1800, 7200)
        prefix = f"INFO [Log partition={name}, dir={DATA}]"
        for due in range(chance.randint(10, period), cluster.seconds, period):
            offset, expired = partition.offset(due), partition.offset(due - RETENTION - period)
            first, size = partition.offset(due - RETENTION), 2**30 - chance.randrange(500_000)
            for broker in partition.replicas:
                at, written = due + chance.random(), epoch_millis(due - RETENTION + chance.random())
                snapshot = f"[ProducerStateManager partition={name}] Writing producer snapshot at offset {offset}"
                log(broker, at, f"INFO {snapshot}", "kafka.log.ProducerStateManager")
                log(
                    broker, at, f"{prefix} Rolled new log segment at offset {offset} in {chance.randint(1, 9)} ms.", LOG
                )
                at += 300 - due % 300 + broker
                times = f"lastModifiedTime={written}, largestRecordTimestamp=Some({written - chance.randrange(90)})"
                segment = f"LogSegment(baseOffset={expired}, size={size}, {times})"
                breach = f"retention time {RETENTION}000ms breach based on the largest record timestamp in the segment"
                log(broker, at, f"{prefix} Deleting segment {segment} due to {breach}", LOG)
                log(broker, at, f"{prefix} Incremented log start offset to {first} due to segment deletion", LOG)
                log(broker, at + 60, f"{prefix} Deleting segment files {segment}", LOG)
                for kind, ending in ("log", "log"), ("offset index", "index"), ("time index", "timeindex"):
                    deleted = f"INFO Deleted {kind} {DATA}/{name}/{expired:020}.{ending}.deleted."
                    log(broker, at + 60, deleted, "kafka.log.LogSegment")


def new_topics(cluster: Cluster) -> None:
    chance = cluster.chance
    for at in chance.times(600, cluster.seconds):
        partitions = cluster.assign(f"{chance.choice(list(cluster.topics))}-replay-{chance.hexadecimal(6)}")
        cluster.controller(at, "INFO", f"New partition creation callback for {','.join(p.name for p in partitions)}")
        for partition in partitions:
            name, (leader, follower, _) = partition.name, partition.replicas
            state = f"LeaderAndIsr(leader={leader}, leaderEpoch=0, isr=List{tuple(partition.replicas)}, zkVersion=0)"
            changed = f"Changed partition {name} from NewPartition to OnlinePartition with state {state}"
            cluster.state_change(CONTROLLER, at, f"[Controller id={CONTROLLER} epoch=1] {changed}")
            for broker in partition.replicas:
                created = f"INFO Created log for partition {name} in {DATA}/{name} with properties {{}}"
                cluster.log(broker, at + 0.1, created, "kafka.log.LogManager")
            take_roles(cluster, partition, at + 0.2, 0)
            early = (
                f"WARN [ReplicaFetcher replicaId={follower}, leaderId={leader}, fetcherId=0] Received "
                f"UNKNOWN_TOPIC_OR_PARTITION from the leader for partition {name}. This error may be returned "
                "transiently when the partition is being created or deleted, but it is not expected to persist."
            )
            cluster.log(follower, at + 0.2, early, FETCHER)


def rebalances(cluster: Cluster) -> None:
    """Each group gains a member, or loses the one it gained, about every two hours."""
    chance = cluster.chance
    for group in cluster.groups.values():
        broker, offsets = chance.choice(cluster.brokers), f"(__consumer_offsets-{chance.randrange(50)})"
        members, guest = chance.randint(2, 12), ""
        times = (due + chance.uniform(0, 3600) for due in range(chance.randint(10, 3600), cluster.seconds - 3610, 7200))
        for old, at in enumerate(times, chance.randint(1, 900)):
            if guest:
                reason, guest = f"removing member {guest} on LeaveGroup", ""
            else:
                guest = f"consumer-{group}-{chance.randint(1, 8)}-{chance.uuid()}"
                reason = f"Adding new member {guest} with group instance id None"
                join(cluster, at + 2.1, group, guest, old + 1)
            count, state = members + bool(guest), f"in state PreparingRebalance with old generation {old}"
            size = f"The group has {count} members, 0 of which are static."
            for delay, text in [
                (0, f"Preparing to rebalance group {group} {state} {offsets} (reason: {reason})"),
                (2, f"Stabilized group {group} generation {old + 1} {offsets} with {count} members"),
                (2.05, f"Assignment received from leader for group {group} for generation {old + 1}. {size}"),
            ]:
                cluster.log(broker, at + delay, f"INFO [GroupCoordinator {broker}]: {text}", COORDINATOR)


def join(cluster: Cluster, at: float, group: str, member: str, generation: int) -> None:
    client, prefix = cluster.chance.choice(cluster.clients), f"[Consumer clientId={member[:-37]}, groupId={group}]"
    joined = f"Generation{{generationId={generation}, memberId='{member}', protocol='range'}}"
    for step in "joined group with", "synced group in":
        text = f"{prefix} Successfully {step} generation {joined}"
        cluster.client(client, at, "INFO", "order-listener-0", "o.a.k.c.c.internals.AbstractCoordinator", text)


def housekeeping(cluster: Cluster) -> None:
    chance = cluster.chance
    for at in range(6, cluster.seconds, 300):
        cluster.controller(at, "INFO", "Processing automatic preferred replica leader election")
        cluster.controller(at, "TRACE", "Checking need to trigger auto leader balancing")
        for broker in cluster.brokers:
            cluster.controller(at, "DEBUG", f"Topics not in preferred replica for broker {broker} HashMap()")
            cluster.controller(at, "TRACE", f"Leader imbalance ratio for broker {broker} is 0.0")
    unsent = "WARN Attempting to send response via channel for which there is no open connection, connection id"
    for broker in cluster.brokers:
        for moment in chance.times(60, cluster.seconds):
            connection = f"198.51.100.{broker}:9092-{chance.peer()}-{int(moment * 3)}"
            cluster.log(broker, moment, f"{unsent} {connection}", "kafka.network.Processor")
