kafka-shorten-retention =
    Alert at 75% use. If messages filled the disk, shorten the retention of the largest topics, once no group is that far
    behind. It needs `delete` in their cleanup.policy, and a broker that has halted deletes nothing.
    .cost = older records are deleted for good from every replica, read or not
kafka-restart-one-at-a-time =
    Keep retries on in every producer, and restart the next broker only when `{ $topics } --describe --under-replicated-partitions` prints nothing.
    .cost = slower roll-outs
kafka-smaller-polls = Lower max.poll.records (now { $records }), and find what made the handler slow.
    .cost = more polls and commits
kafka-longer-interval = If batches are always this slow, raise max.poll.interval.ms.
    .cost = a consumer that hangs is noticed later, and can block a rebalance for as long
kafka-set-default =
    kafka-configs.sh --bootstrap-server { $server } --alter --entity-type brokers --entity-default --add-config { $change }
kafka-set-default-back = the same command with `{ $key }={ $old }`
kafka-set-retention =
    { $configs } --alter --entity-type topics --entity-name TOPIC --add-config
    retention.ms=MILLISECONDS
kafka-set-retention-back = the same command with the old value, or with `--delete-config retention.ms` if it had none
kafka-stop-the-broker =
    If writes are stalling, stop this broker with SIGTERM until it is fixed. First check in `{ $topics } --describe`
    that each of its partitions has min.insync.replicas others in sync.{ $may_vote ->
        [yes] {" "}If it is a KRaft controller too, check that most of the controllers would still run.
       *[no] {""}
    }
    .cost = a partition without them takes no writes; records sent with acks=1 can be lost in the handover
kafka-start-it-again = start it again
kafka-leave-windows = Run Kafka on Linux. It renames files that are open, which Windows refuses.
    .cost = a migration
kafka-quicker-polls =
    Find what made the handler slow, and do less between two polls. The Java client has max.poll.records for that;
    librdkafka does not.
    .cost = more polls and commits
kafka-tool = { $script } { $flag }{ $address }
