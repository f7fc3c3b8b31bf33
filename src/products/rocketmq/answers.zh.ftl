happened-becomes-master = 成为主节点
happened-becomes-slave = 成为从节点
happened-commit-log-deletion = 删除 CommitLog { $count } 次
rocketmq-collateral = 客户端把时间耗在等待一个 Broker 上，向其他 Broker 重试时已没有剩余时间
rocketmq-stray-slave = 从节点 { $slave } 的 brokerName={ $its_name }，而 { $host } 为 { $name }，所以它不会跟随这个主节点。
rocketmq-unrouted-address = { $host } 的 brokerIP1={ $address }，其他主机上的客户端通常无法访问这个地址。
rocketmq-small-pool = { $host } 的 transientStorePoolSize={ $size }。没有空闲缓冲区时它会拒绝所有发送；默认值为 5。
rocketmq-effect-read-only = 这会使该 Broker 禁写。顺序消息的 Topic 会立即被拒绝，客户端则在下次刷新路由后不再向它发送。
rocketmq-effect-empty-pool = 该池的缓冲区只在启动时分配，所以在运行中的 Broker 上，发送请求都拿不到缓冲区。
