risk-acks = 生产者认为已发送的消息可能随 Leader 一起丢失
    .cost = 每次发送都要等待处于同步状态的 Follower
risk-retries = 分区选出新的 Leader 之前，发送就可能已经失败
    .cost = 发送要更久才会失败；未开启幂等时，重试可能造成重复或乱序
risk-delivery-timeout = 它短于分区没有 Leader 的 { $leaderless }
    .cost = 消息在生产者缓冲区中等待更久
risk-duplicates = 超时后重试的消息可能被存储两次
    .cost = 必须同时使用 acks=all、开启重试且在途请求不超过 5 个，否则生产者无法启动；2.8 之前启用了 ACL 的 Broker 还要求 IdempotentWrite 权限
risk-reordering = 重试的批次可能排到后发的批次之后
    .cost = 吞吐量下降；开启幂等后无需如此
risk-few-copies = 创建时未指定副本因子的 Topic 副本太少，无法安全地切换
    .cost = 新建的 Topic 占用更多磁盘；已有的 Topic 不变
risk-one-replica = 除非 Topic 单独覆盖该配置，否则一个副本就能满足 acks=all
    .cost = 同步副本少于两个的分区会拒绝写入，其候选 Leader 副本（ELR）的记录也会被清除
risk-unclean-leader = 除非 Topic 单独覆盖该配置，否则落后的副本可能成为 Leader，并丢弃已提交的消息
    .cost = 在 ISR 中有副本恢复之前，分区一直不可用
weak-setting = { $with_controllers ->
        [yes] 在 { $hosts } 以及独立部署的 KRaft Controller（如有）上设置 `{ $change }`。{ $was }
       *[no] 在 { $hosts } 上设置 `{ $change }`。{ $was }
    }
weak-setting-of-the-cluster = { $needs_replicas ->
        [yes] { $lacks_a_broker ->
            [yes] 先增加到三个 Broker，并确认
           *[no] 确认
        }每个 Topic（包括内部 Topic）都有三个副本后，为整个集群设置 `{ $change }`。{ $was }
       *[no] 为整个集群设置 `{ $change }`。{ $was }
    }
weak-setting-was = { $by_default ->
    [yes] 原为默认值 { $value }：{ $risk }。
   *[no] 原为 { $value }：{ $risk }。
}
