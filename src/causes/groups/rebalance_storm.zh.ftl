rebalance-storm = 重平衡风暴
    .claim = { $who } 反复重平衡
    .meaning = 有成员反复加入又退出，或不断修改订阅关系。每次重新分配分区或队列，消费都会暂停，没处理完的消息要重新处理。
    .detected-by =
        接连有 4 个成员加入后又退出，或成员变动很少却发生了 10 次重平衡。发布时新成员会留下，所以不算风暴。
        同一次重平衡无论有多少台主机记录，都只计一次。
    .remedy = 查明该成员为什么不能稳定在线。

storm-gist = { $length } 内重平衡 { $times } 次
storm-why = 它在 { $length } 内重平衡了 { $times } 次。
storm-time-lost = 这些重平衡共耗时 { $length }，期间成员都在等待分配分区。
storm-member = { KNOWN($client) ->
   *[yes] 客户端 { $client } 加入后又退出，共 { $times } 次。
    [no] 成员加入后又退出共 { $times } 次，看不出集中在某一个客户端。
}
storm-reason = 日志中记录最多的原因：{ $trigger ->
    [leave] 成员主动离开（关闭、取消订阅或拉取过晚都会如此）。
    [poll-timeout] 该成员两次拉取的间隔过长。
    [silence] 该成员的心跳中断。
    [connection-lost] 该成员的连接断开。
   *[change] 某个成员的订阅关系或所订阅 Topic 的分区发生了变化。
}
storm-no-reasons = 这些日志没有给出原因，因此一次耗时较长的发布看起来也会是这样。协调者的日志中有原因。
