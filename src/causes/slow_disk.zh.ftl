slow-disk = 磁盘慢
    .claim = { $who } 磁盘慢
    .meaning =
        消息存储所在的设备，本该几毫秒完成的写入却要花几秒。刷盘在写入锁之外进行，所以仅有慢刷盘不会导致发送失败；
        一旦某次写入要用到正在回写的页，发送就会失败。
    .detected-by =
        RocketMQ：GC 之外的慢刷盘、PERF_COUNTER 的最大值，或 SYNC_FLUSH 模式下没有其他等待原因的慢写入。
        Kafka 几乎不记录磁盘耗时，所以依据是多个 Leader 剔除了同一个 Follower，而它的会话并未中断。
    .remedy =
        用 `mqdoctor probe` 对比这块磁盘和正常节点的磁盘，切走流量，再更换磁盘或机器。
        更换前先把没有其他副本的消息复制出来。调大队列超时只会让客户端换一种报错。

slow-disk-flushes = { $flushes } 次刷盘耗时 { $lengths }。
slow-disk-synchronous = SYNC_FLUSH 模式下，写入因等待磁盘而卡顿 { $stalls } 次，最长 { $longest }。
slow-disk-dropped = 它一直在集群中，却被 { $leaders } 移出 ISR { $times } 次。
slow-disk-or-link = Kafka 不记录磁盘耗时，所以 Broker 之间链路慢时表现也一样。
slow-disk-counters = PERF_COUNTER 显示，有 { $windows } 个十秒窗口出现了 200 ms 及以上的刷盘。
slow-disk-dump = 线程转储显示刷盘线程正处于系统调用中。
slow-disk-probe =
    在该主机和一台正常节点上分别执行 `mqdoctor probe { $store } -o disk.json`，再用 `mqdoctor diff` 对比两份结果。
    .cost = 会把 1 GiB 的文件写 20 遍，加重磁盘负载
slow-disk-replace = 如果没有其他程序使用时磁盘仍然慢，就更换磁盘或机器。
    .cost = 没有其他副本的消息必须先消费完或复制出来，否则会丢失
no-slow-disk-no-wait = 没有写入等待磁盘达到 500 ms
no-slow-disk-no-flush = 没有耗时达到 500 ms 的刷盘

no-slow-disk-other-times = { $waits } 次长时间的磁盘等待发生在其他时间
maybe-slow-disk-by-mode = 写入变慢，而日志没有显示写入是否等待刷盘（SYNC_FLUSH）
no-slow-disk-samples = 主机采样中没有设备的耗时超过 { $longest }
