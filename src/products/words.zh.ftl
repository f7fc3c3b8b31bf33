event-meaning = { $kind ->
    [slow-flush] 这是 CommitLog 刷盘的耗时。要么是磁盘慢，要么是 JVM 停滞了。
    [slow-commit] 这是把消息从写缓冲区提交到 PageCache 的耗时。
    [put-in-lock] 这是某次写入持锁的时长。所有写入都需要这把锁，所以其他写入都在等待。
    [slow-put] 这是某次写入的总耗时，时间花在等锁、等磁盘或等副本上。
    [wait-timeout] 同步写入等待磁盘或副本超时后放弃了。消息仍可能已经存储。
    [put-latency] 一分钟内写入耗时的分布。200 ms 及以上各列中的计数就是卡顿。
    [counter-window] 几秒内刷盘或写入的耗时。从最大值可以看出卡顿。
    [send-queue] 有多少发送请求在等待线程，以及最早的一个已等了多久。达到 200 ms 就会被拒绝。
    [statistic] 一分钟的流量统计。每分钟都会输出，不代表有异常。
    [group] 与消费组或事务有关的日志。只有这类日志呈现出某种规律时，才代表有异常。
    [listing] 执行命令时各消费组的堆积量。
    [replica-lag] 进度最快的从节点落后多少。没有从节点的 4.x 主节点输出的是整个日志的长度。
    [store-rate] Broker 每秒的写入次数。每分钟都会输出，不代表有异常。
    [thread-dump] Broker 因繁忙拒绝了发送请求，并记录了各线程当时在做什么。
    [file-warmed] 按 `warmMapedFileEnable` 的要求，把新的 CommitLog 文件完整写了一遍。这会增加磁盘负载。
    [file-deleted] 删除了一个旧的 CommitLog 文件。这是常规操作，但可能使慢盘卡顿。
    [disk-ok] 磁盘重新有了空间，Broker 可以接受写入。
    [resource-failure] 进程的内存、文件描述符或磁盘空间耗尽，或其存储发生故障。
    [starting] 服务正在启动。
    [started] 服务已启动完成。
    [stopping] 服务收到停止指令，正在正常关闭。
    [previous-stop] 服务在启动时报告上一次运行是否正常结束。
    [start-failed] 服务未能启动。原因在紧挨着的前几行日志里。
    [setting-changed] 服务运行期间有配置被修改。
    [role-change] Broker 成为主节点或从节点。
    [isr-shrink] Leader 剔除了一个没有追上进度的 Follower。慢的可能是两者中的任何一方。
    [isr-update] 某个分区的 ISR 发生了变化。
    [leader-elected] Broker 成为某个分区的 Leader。
    [truncation] 副本截断了自己的日志，以便与 Leader 保持一致。
    [rebalance] 消费者在启动时或重平衡后加入了消费组。
    [unreachable] 连接某个 Broker 失败或超时。原因见该 Broker 自己的日志。
    [client-error] 一次发送失败。原因见目标 Broker 的日志。
    [commit-failed] 消费者没能提交位点。上次提交之后读到的消息可能会再次投递。
    [poll-timeout] 消费者两次 poll 的间隔过长，已离开消费组。
    [consumer-evicted] 消费者的心跳没有按时到达，被移出了消费组。
    [slow-sync] 把日志段写入磁盘用了这么久。磁盘变慢了，或者 JVM 停顿了。
    [request-overdue] 请求超时的时刻远晚于应有的时刻，说明负责检查超时的线程没有在运行。
    [rejection] 客户端被拒绝或被限流。原因见该行。
    [short-of-space] 磁盘用量已高到过期文件会被立即删除。
    [deleting-by-force] 磁盘已满到不论是否过期都会删除旧文件。
    [flush-failed] 把 CommitLog 写入磁盘失败。
    [membership] Controller 发现有 Broker 加入或离开集群。
    [broker-unregistered] NameServer 把一个 Broker 从路由中移除了。
    [broker-disconnected] Broker 与 NameServer 的连接已关闭，其路由随之被移除。
    [coordinator-unreachable] 服务端连不上 ZooKeeper、Controller 或 NameServer。
    [store-truncation] 从节点被要求截断 CommitLog。
    [fencing-failed] Controller 没能记录对某个 Broker 的隔离。
   *[other] 诊断会用到这一行。它说明什么取决于日志的其余部分：请把整份日志交给 `mqdoctor diagnose`。
}
