network-partition = 网络分区
    .claim = { $who } 网络中断
    .meaning = Broker 一直在运行，但它的数据包到不了其他节点或协调服务。从外部看，这与进程冻结完全一样。
    .detected-by =
        只有它自己的日志能区分：它持续按时记录对所有节点的超时，而其他节点只与它一个失联。
        RocketMQ Broker 表现为注册失败，同时发给它的请求没有响应。如果只是部分丢包，则发给它的请求反复超时，
        而它的水位日志和写入都按时进行。
    .remedy = 检查该主机的链路、交换机端口、防火墙规则和 Overlay 网络。

network-partition-why = 它一直在运行，日志显示它访问集群其他节点超时 { $timeouts } 次。
network-partition-unanswered = 那段时间前后，发给它的请求有 { $length } 得不到响应。
network-partition-check =
    检查该主机当时的网络：`dmesg` 中的链路抖动、`ip -s link`、conntrack，以及防火墙和 Overlay 网络的变更。
    .cost = 无
network-partition-redundant-links = 给 Broker 配置冗余链路，并把每个分区的副本分散到不同机架。
    .cost = 需要更多网络设备；每个迁移的副本都要完整复制一遍
no-partition-no-timeouts = 断网的 Broker 会不断记录超时，而它在恢复之前一条也没有记录

maybe-partition = 同期它访问集群其他节点超时 { $timeouts } 次
