rocketmq-topic-route =
    用 `mqadmin topicRoute -n { $server } -t { $topic }` 确认。然后改正应用中的名称；只有在确实没有路由时，
    才用 `mqadmin updateTopic -n { $server } -c { $cluster } -t { $topic }` 创建该 Topic。
    .cost = 按拼错的名称创建 Topic 会掩盖错误；已存在的 Topic 会被重置为 8 个队列
rocketmq-check-plain-acl =
    在每个 Broker 上，核对应用的 AccessKey 与 conf/plain_acl.yml 中对应的账号。改正应用的密钥；如果它本应有权访问，
    则修改该账号的 topicPerms。
    .cost = 更换密钥需要重启应用；Broker 会自动重新加载该文件
rocketmq-list-acls =
    以管理员身份用 `mqadmin listAcl -n { $server } -c { $cluster }` 确认，5.3 之前则查看 conf/plain_acl.yml。
    改正应用的密钥；如果它本应有权访问，则授予相应权限。
    .cost = 更换密钥需要重启应用
rocketmq-match-tls =
    核对 Broker 命令行中的 tls.server.mode 与客户端的 useTLS，把客户端改成一致。如果没有设置，Broker 两种都接受，
    此时应检查证书和端口。
    .cost = 需要重启应用
rocketmq-check-name-server =
    在应用所在主机上，用 `mqadmin clusterList -n { $server }` 确认，并核对该地址与应用的 namesrvAddr 或 NAMESRV_ADDR。
    .cost = 无
rocketmq-check-broker-ip =
    用 `mqadmin clusterList -n { $server }` 查看 Broker 对外公布的地址。在应用所在主机上试连该地址，
    并把 brokerIP1 设为客户端访问得到的地址。
    .cost = 需要重启该 Broker
rocketmq-check-size =
    用 `mqadmin getBrokerConfig -n { $server } -c { $cluster }` 查看 maxMessageSize。减小消息，
    或在每个 broker.conf 和生产者中同时调大它。超过 16 MiB 的请求仍会被拒绝。
    .cost = 需要重启 Broker，因为部分缓冲区仍是原来的大小；大消息写入时持锁更久，而所有写入都需要这把锁
rocketmq-check-flow-limit =
    如果是定时消息，说明同一时刻到期的太多：用 `mqadmin getBrokerConfig -n { $server } -c { $cluster }` 查看
    {" "}timerCongestNumEachSlot，并分散投递时间。托管服务另有自己的配额。
    .cost = 消息会晚到
rocketmq-count-slaves =
    用 `mqadmin clusterList -n { $server }` 查看该主节点有没有从节点。启动一个从节点，或把主节点改为 ASYNC_MASTER。
    .cost = 异步复制的主节点会确认只有它自己保存的消息，它一旦故障这些消息就会丢失
rocketmq-count-voters = 用 `mqadmin clusterList -n { $server }` 查看该 Broker 组中哪些成员在运行，启动其余成员。
    .cost = 无
