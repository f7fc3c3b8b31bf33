### advice.rs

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

### answers.rs

happened-becomes-the-controller = became the controller
happened-partition-takeover = { COUNT($count, "partition takeover") }
happened-truncation = { COUNT($count, "truncation") }
happened-offset-commits-fail = offset commits failed
kafka-collateral = healthy leaders also fail writes while they wait for a replica or transfer leadership

### audit.rs

risk-acks = records could be lost with the leader after the producer had counted them as sent
    .cost = each send waits for the followers in sync
risk-retries = a send could fail before its partition had a new leader
    .cost = a send takes longer to fail, and without idempotence a retry can duplicate or reorder records
risk-delivery-timeout = it is shorter than the { $leaderless } for which a partition had no leader
    .cost = records wait longer in the producer's buffer
risk-duplicates = a record retried after a timeout could be stored twice
    .cost =
        the producer starts only with acks=all, retries and at most 5 requests in flight; brokers before 2.8 with ACLs
        refuse it without IdempotentWrite
risk-reordering = a retried batch could land after a later one
    .cost = less throughput; not needed with idempotence
risk-few-copies = a topic created without its own factor had too few copies to fail over safely
    .cost = more disk for new topics; those that exist do not change
risk-one-replica = unless a topic overrides it, acks=all could be met by one replica
    .cost = a partition with fewer than two replicas in sync refuses writes, and forgets any eligible leader replicas
risk-unclean-leader = unless a topic overrides it, a replica that was behind could become leader and drop committed records
    .cost = a partition stays offline until an in-sync replica returns
weak-setting = { $with_controllers ->
        [yes] Set `{ $change }` on { $hosts }, and on any separate KRaft controllers. { $was }
       *[no] Set `{ $change }` on { $hosts }. { $was }
    }
weak-setting-of-the-cluster = { $needs_replicas ->
        [yes] { $lacks_a_broker ->
            [yes] Once there is a third broker and
           *[no] Once
        } every topic has three replicas, the internal ones too, set `{ $change }` for the whole cluster. { $was }
       *[no] Set `{ $change }` for the whole cluster. { $was }
    }
weak-setting-was = { $by_default ->
    [yes] It was { $value } by default: { $risk }.
   *[no] It was { $value }: { $risk }.
}

### format.rs

checked-kafka-server-log = Restarts, lost sessions, ISR shrinks, truncation and storage errors, in the brokers' logs.

### fragile_topics.rs

risk-fragile-topic =
    topic { $topic } refused writes with just one broker down. Unless another replica was already behind, it has no more
    than the { $needed } that it needs, and any restart stops it
kafka-add-a-replica = Give topic { $topic } another replica with kafka-reassign-partitions.sh: { $risk }.
    .cost =
        the topic is copied in full to a broker that does not hold it yet, at any speed without `--throttle`; a replica
        that the plan leaves out is deleted

### group_advice.rs

kafka-describe-group =
    For the exact lag, run `kafka-consumer-groups.sh --bootstrap-server { $server } --describe --group { $group }`, and
    pass its output with the logs.
    .cost = none
kafka-find-unsteady-member =
    Find the member that keeps joining and leaving. Read its log and its host's to learn why. Create the
    consumer once for each process.
    .cost = none
kafka-static-members =
    If restarts are the cause and each takes less than session.timeout.ms, give each member a fixed group.instance.id of
    its own (from Kafka 2.3).
    .cost =
        the partitions of a member that has gone wait until its session runs out; two with the same id fence each other
kafka-read-skipped-again =
    If it was reset to the end, the records from the log's start offset on are still there: read them with a consumer in
    another group. Earlier ones have to be sent again from their source.
    .cost = they are handled out of order
kafka-safer-reset =
    Set auto.offset.reset to earliest or none (`error` in librdkafka), and keep retention above the longest time that
    the group is offline.
    .cost = a group without valid offsets then reads the whole topic, or with none stops until it is given some

### loss.rs

loss-committed-records-dropped =
    { $host } logged that committed records of { $partition } were dropped from offset { $offset }.
loss-unclean-election = { $partition } got a leader that was not in sync.
loss-return-not-logged = No log shows { $host } after its return, and only then does it drop what the others never got.
loss-place = { $partition } from offset { $offset }
loss-acknowledged-records-dropped =
    On becoming a follower, { $host } dropped { COUNT($records, "record") } that it had acknowledged as leader: { $partitions }.
loss-led-records-dropped =
    As a new follower, { $host } dropped records of partitions that it had led: { $partitions }.
    { $acks ->
        [all] With acks=1 they may have been acknowledged.
        [some] They were acknowledged if they came from a producer with acks=1, and some here have that.
        [unanswered] A producer here has acks=0, and takes a record for sent without any answer.
       *[unknown] No client log shows whether they were acknowledged.
    }

### programs.rs

fetch-kafka-server = server.log, controller.log and the GC log
fetch-kafka-client = the application's log

## What follows "No GC log from kafka-1, so".

without-kafka-gc-log =
    a GC pause and a freeze look the same. Fetch kafkaServer-gc.log, beside server.log (Strimzi needs gcLoggingEnabled;
    Bitnami needs -Xlog:gc in KAFKA_OPTS)

### rejection_advice.rs

kafka-describe-topic =
    Confirm with `{ $topics } --describe --topic { $topic }`. Then correct the name
    in the application, or create the topic.
    .cost = a topic created under a misspelt name hides the mistake
kafka-try-login =
    Confirm with `kafka-broker-api-versions.sh --bootstrap-server { $address } --command-config FILE`, with the
    application's security settings in FILE. Then correct the user, password or mechanism there.
    .cost = the application has to be restarted
kafka-list-acls =
    As an administrator, confirm with
    `{ $acls } --command-config FILE --list --topic { $topic } --resource-pattern-type match`. If it should have access,
    add the ACL.
    .cost = where access is open because there is no ACL, the first one locks everyone else out
kafka-match-listener =
    `openssl s_client -connect { $address }` shows whether that port speaks TLS, and its certificate. Give the client
    the listener's security.protocol, sasl.mechanism and trust store.
    .cost = the application has to be restarted
kafka-check-bootstrap =
    From the application's host, confirm with `kafka-broker-api-versions.sh --bootstrap-server { $address }`. Compare
    its bootstrap.servers with the brokers' listeners.
    .cost = none
kafka-check-advertised =
    From the application's host, confirm with `kafka-broker-api-versions.sh --bootstrap-server { $server }`, which prints
    the addresses that the brokers give out. Correct advertised.listeners for this listener.
    .cost = that broker has to be restarted
kafka-check-size =
    See max.message.bytes in `{ $configs } --describe{ $lists_defaults ->
       *[yes] {" "}--all
        [no] {""}
    } --entity-type topics
    --entity-name { $topic }`. Send less, or raise it together with the producer's max.request.size.
    .cost = larger records take more memory in brokers and consumers
kafka-list-quotas =
    List the quotas with `{ $configs } --describe --entity-type clients`, then for
    `users`, then for both. The producer's metric produce-throttle-time-avg proves that one is hit. Then send less, or
    raise it.
    .cost = a higher quota leaves less for the other clients
kafka-count-replicas =
    Compare Replicas, Isr and min.insync.replicas in `{ $topics } --describe --topic
    { $topic }`. Bring back a replica that is out of sync. If all are in sync, add one, or lower the topic's
    min.insync.replicas.
    .cost = a new replica copies the whole partition; with a lower value, one broker's failure can lose acknowledged records

### story.rs

story-fell-silent = stopped responding
story-declared-gone = { $host } declared it down
story-new-controller = { $host } became the controller
story-new-leaders = { COUNT($partitions, "partition") } got new leaders
story-new-coordinator = the group coordinator moved to broker { $successor }
story-rejoining = began to rejoin the in-sync replicas
