stuck-consumer = 消费卡住
    .claim = { $who } 卡在了一条消息上
    .meaning =
        监听器处理某条消息时一直不返回，或顺序消费的监听器在这条消息上一直失败。该队列的位点无法越过它，
        于是这个队列停住，其他队列照常消费。
    .detected-by =
        消费者的日志反复提到同一个队列和位点：`span too long`、`Orderly return not OK`，或缓冲区已满且毫无进展。
        `send expire msg back` 单独出现即可认定。
    .remedy = 查明监听器在等什么，或因何失败。只重启的话，同一条消息还会再次投递。

stuck-gist = { $queue } 的位点 { $offset }
stuck-why = { KNOWN($topic) ->
   *[yes] { $topic } 的队列 { $queue } 被位点 { $offset } 处的消息阻塞。
    [no] 队列 { $queue } 被位点 { $offset } 处的消息阻塞。
}
stuck-overtaken = 后面数千条消息都已处理完，它却仍未完成，因此该队列不再被拉取。
stuck-retried = 顺序消费的监听器处理这条消息失败 { $times } 次（历时 { $length }），期间没有消费该队列的其他消息。
stuck-unmoved = 至少在 { $length } 内，该队列的缓冲区一直是满的，且排在最前面的始终是这条消息。
stuck-timed-out = 监听器没有在消费超时时间内返回，其线程可能仍处于阻塞状态。
stuck-others = 另有 { $queues } 个队列也被阻塞。
