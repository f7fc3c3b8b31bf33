restart = 重启
    .claim = { $who } 被重启
    .meaning =
        进程被人或程序停止，并且是正常关闭的。会重试的客户端不会发送失败。Kafka 把各分区交给 Follower 时不等它追平，
        所以用 acks=1 发送的消息可能丢失。
    .detected-by = 出现关闭钩子、信号日志或受控关闭，且下次启动时没有做恢复。它属于警告，只有发送最终失败时才算故障。
    .remedy = 如果是计划内的，确保客户端会重试。如果还有别的主节点，RocketMQ 的主节点应先禁写。

restart-why = { $times ->
    [1] 进程被正常停止。
   *[other] 进程被正常停止 { $times } 次。
}
restart-unseen-stop = { $times ->
    [1] 进程重新启动过，但没有记录显示上一次运行是如何结束的。
   *[other] 进程重新启动过 { $times } 次，但没有记录显示上一次运行是如何结束的。
}
restart-only-stopped = { $who } 被停止
restart-find-how = 如果不是计划内的，到进程管理器或 Kubernetes 的事件中查它是如何退出的。
    .cost = 无
restart-find-who = 如果不是计划内的，查是谁发的信号：发布、存活探针，还是节点排空。
    .cost = 无
no-restart-cut-short = 关闭流程已开始，但中途被打断
no-restart-unclean = 日志显示它没有正常关闭
no-restart-no-signal = 此前没有信号或关闭日志
no-restart-killed = 主机记录显示它是被强制终止的
