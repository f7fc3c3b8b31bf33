loss-committed-records-dropped = { $host } 的日志显示，{ $partition } 从位点 { $offset } 起的已提交消息被丢弃。
loss-unclean-election = { $partition } 选出了不在 ISR 中的 Leader。
loss-return-not-logged = 没有 { $host } 恢复之后的日志，而它要到恢复后才会丢弃其他副本没收到的消息。
loss-place = { $partition }（从位点 { $offset } 起）
loss-acknowledged-records-dropped =
    { $host } 成为 Follower 时，丢弃了它作为 Leader 时已返回发送成功的 { $records } 条消息：{ $partitions }。
loss-led-records-dropped = { $host } 成为 Follower 时，丢弃了它曾担任 Leader 的分区中的消息：{ $partitions }。{ $acks ->
    [all] 由于使用 acks=1，这些消息可能已被确认。
    [some] 如果它们来自 acks=1 的生产者，就已被确认，而这里有部分生产者正是这样配置的。
   *[unknown] 没有客户端日志能说明它们是否已被确认。
}
