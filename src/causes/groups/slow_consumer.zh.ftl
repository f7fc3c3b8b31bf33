slow-group-claim = { $who } 消费过慢
slow-group-gist = 写入 { $written } 条/秒，消费 { $read } 条/秒
slow-group-why = { $topic } 每秒新增 { $written } 条待消费的消息，该组每秒只消费 { $read } 条。
slow-group-listener = { KNOWN($before) ->
   *[yes] 其监听器处理每条消息耗时 { $length }（此前：{ $before }）。
    [no] 其监听器处理每条消息耗时 { $length }。
}
slow-group-member = 在有日志的成员中，{ $host } 上的成员在监听器里耗时最多。
slow-group-threads = 这占满了 { $threads } 个线程。按这个速度，约需 { $needed } 个线程才能跟上。
slow-group-capacity = 线程数或实例数约需达到现在的 { $times } 倍才能跟上。
slow-group-had-work = 消息积压在它自己的缓冲区里，说明 Broker 投递得比它处理得快
slow-group-listener-slowed = 时间花在它自己的监听器里
slow-group-no-members-log = 没有成员的日志能说明它是否在等待 Broker
slow-group-full-claim = { $who } 待处理的消息超出了它的承受能力
slow-group-full-gist = 缓冲区已满，持续 { $length }
slow-group-full-why =
    它用于 { $topics } 的缓冲区已满，持续 { $length }。没有 Broker 的统计数据，无法区分消费组是在不断落后，
    还是在追赶进度。
under-a-millisecond = 不足 1 ms
