kafka-describe-group =
    For the exact lag, run `kafka-consumer-groups.sh --bootstrap-server { $server } --describe --group { $group }`, and
    pass its output with the logs.
    .cost = none
kafka-find-unsteady-member =
    A member keeps joining and leaving: the evidence names it. Read its log and its host's to learn why. Create the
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
