risk-fragile-topic =
    topic { $topic } refused writes with just one broker down. Unless another replica was already behind, it has no more
    than the { $needed } that it needs, and any restart stops it
kafka-add-a-replica = Give topic { $topic } another replica with kafka-reassign-partitions.sh: { $risk }.
    .cost =
        the topic is copied in full to a broker that does not hold it yet, at any speed without `--throttle`; a replica
        that the plan leaves out is deleted
