stopped-consumer = 消费停止
    .claim = { $who } 停止了消费
    .meaning =
        Topic 仍有写入，消费组却没有拉取任何消息。它的应用已停机，或关闭了消费者。未消费的消息超过保留时间就会被删除。
    .detected-by =
        RocketMQ 的 stats.log 显示，原本在消费的消费组两分钟没有拉取任何消息，或在最后一个成员退出后一分钟没有拉取。
        有规律地停止又追平进度的消费组是批处理任务，不算故障。
    .remedy = 重新启动应用。

stopped-on-one-broker-claim = { $who } 停止了从 { $host } 消费
stopped-gist = 写入 { $written } 条/秒，没有消费
stopped-why = { $topic } 每秒新增 { $written } 条待消费的消息，但该组在 { $length } 内一条也没有拉取。
stopped-emptied = 它的最后一个成员于 { $time } 退出。
stopped-nobody-there = 它已没有任何成员
stopped-members-unknown = 没有日志显示其成员已退出，所以它们可能是卡住了，也可能在从某个缺少日志的从节点消费
