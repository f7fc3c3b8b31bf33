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
