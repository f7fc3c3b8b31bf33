slow-consumer = 消费慢
    .claim = { $who } 上有消费者两次拉取的间隔过长
    .meaning =
        消费组的消费量低于写入量，消息堆积因此不断增长。在 Kafka 中，成员处理一批消息的耗时超过 max.poll.interval.ms 时，
        还会退出消费组，这批消息会被重复处理。问题不在 Broker。
    .detected-by =
        RocketMQ：消费组的消费量占写入量的比例持续两分钟低于平时，同时其缓冲区或拉取批次已满，或监听器变慢；
        或 POP 消息的处理超出了不可见时间。Kafka：消费者或其协调者输出 `poll timeout has expired`。正在减少的堆积不算故障。
    .remedy = 加快监听器的处理，或增加线程或实例。在 Kafka 中，每次少拉取一些消息。

slow-consumer-why = 它有 { $times } 次超出拉取间隔上限{ KNOWN($limit) ->
   *[yes] （{ $limit } ms）
    [no] {""}
}，每次都退出了{ KNOWN($group) ->
   *[yes] 消费组 { $group }
    [no] 所在的消费组
}。
