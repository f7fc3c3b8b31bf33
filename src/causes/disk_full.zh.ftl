disk-full = 磁盘已满
    .claim = { $who } 磁盘空间耗尽
    .meaning =
        存储所在文件系统的使用率达到 90% 后，RocketMQ 会拒绝写入，直到回落到 85% 以下（4.7.1 至 4.9.8 为 90% 以下）。
        Kafka 则一直写到磁盘没有空间，然后将该目录下线；如果这是最后一个目录，进程会终止。
    .detected-by =
        出现 `mark disk full`、`No space left on device`，或拒绝信息中的使用率达到 0.85 及以上。
        75% 时的空间回收日志属于常规现象，使用率为 -1.0 只表示某个路径不存在。
    .remedy = 释放空间或扩容，并在远未到上限时就告警。缩短保留时间也会删除未消费的消息。

disk-full-marked = 存储磁盘使用率达到 { $percent }%，Broker 拒绝写入 { $length }。
disk-nearly-full = { $who } 因磁盘空间严重不足而强制删除了文件
disk-full-deleted-early = 磁盘使用率超过强制清理阈值（默认 85%），{ $files } 个 CommitLog 文件不论是否过期都被删除。
disk-full-no-space = 写入因空间不足而失败。
disk-full-quoted =
    它返回的报错显示，某块存储磁盘的使用率为 { $percent }%。达到 90% 即拒绝写入，
    直到回落到 85% 以下（4.7.1 至 4.9.8 为 90% 以下）。
disk-full-free-space = 释放该文件系统的空间或扩容。不要手工删除 Broker 自己的文件。
    .cost = 无（前提是磁盘被其他文件占满）
