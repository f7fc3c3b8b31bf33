coordinator-loss = 协调服务失联
    .claim = { $who } 与各 Broker 失联
    .meaning =
        多数 Broker 同时连不上 ZooKeeper、KRaft Controller 或 NameServer。它们仍在提供服务，但无法进行任何主从切换；
        ZooKeeper 恢复时所有会话均已过期，Leader 会被重新分配。
    .detected-by = 超过半数（且至少两个）Broker 同时访问它超时。只有一个 Broker 超时，则是该 Broker 自己的问题。
    .remedy = 排查协调服务及其网络，Broker 保持运行。

coordinator-loss-why = { $brokers } 同时与它失联，超时前后持续了 { $length }。
coordinator-loss-check =
    检查该主机及其网络。它恢复之前不要重启 Broker：Broker 仍能提供服务，但重启后将无法重新加入集群。
    .cost = 无
coordinator-loss-run-three = 协调服务部署三个节点，分布在不同主机上，并各用独立磁盘。
    .cost = 需要更多机器；同时加入两个没有数据的投票节点，它们可能以多数票压过有数据的那个
