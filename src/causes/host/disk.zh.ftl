device-slow = 主机采样与之一致：同期发往 { $device } 的请求最长耗时 { $wait }。
device-shared = 该设备被每秒 { $written } 的写入占满，而 Broker 每秒最多只存储 { $own }。另有程序在写这块盘，换盘无济于事。
device-hung = 内核报告同期有至少 { $wait } 的等待。
device-failed = 内核报告同期 { $device } 出现 I/O 错误。
devices-quiet = 但在主机采样中，同期没有设备的耗时超过 { $longest }。{ $is_only_inferred ->
    [yes] 除非存储位于网络文件系统，否则应检查它与其他节点之间的链路。
   *[no] 存储可能位于网络文件系统，或受到 cgroup 的 I/O 限制。
}

host-find-the-writer = 用 `pidstat -d 1` 或 `iotop -o` 找出另一个写入者，将其停止或迁到别的磁盘。
    .cost = 该任务会被中断
host-check-the-device = 如果存储位于 { $device }，检查其 SMART 数据或云盘的 IOPS 上限，以及是否与其他主机共用。
    .cost = 无
host-repair-the-device = 如果存储位于 { $device }，先停止 Broker 并备份还能读出的数据，再检查文件系统或更换设备。
    .cost = 在此期间 Broker 不可用，没有其他副本的数据也无法访问；修复可能丢弃损坏的文件
