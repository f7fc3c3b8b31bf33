kafka-describe-topic =
    用 `{ $topics } --describe --topic { $topic }` 确认。然后改正应用中的名称，
    或创建该 Topic。
    .cost = 按拼错的名称创建 Topic 会掩盖错误
kafka-try-login =
    把应用的安全配置写入 FILE，
    用 `kafka-broker-api-versions.sh --bootstrap-server { $address } --command-config FILE` 确认。然后改正其中的用户名、
    密码或认证机制。
    .cost = 需要重启应用
kafka-list-acls =
    以管理员身份确认：
    `{ $acls } --command-config FILE --list --topic { $topic } --resource-pattern-type match`。
    如果它本应有权访问，就添加 ACL。
    .cost = 如果原本因没有任何 ACL 而对所有人开放，添加第一条后其他人都会被拒绝
kafka-match-listener =
    用 `openssl s_client -connect { $address }` 查看该端口是否启用 TLS 及其证书。按监听器的要求，
    给客户端配置 security.protocol、sasl.mechanism 和信任库。
    .cost = 需要重启应用
kafka-check-bootstrap =
    在应用所在主机上，用 `kafka-broker-api-versions.sh --bootstrap-server { $address }` 确认。
    核对应用的 bootstrap.servers 与 Broker 的监听器。
    .cost = 无
kafka-check-advertised =
    在应用所在主机上，用 `kafka-broker-api-versions.sh --bootstrap-server { $server }` 确认，
    它会输出各 Broker 对外公布的地址。改正该监听器的 advertised.listeners。
    .cost = 需要重启该 Broker
kafka-check-size =
    查看 max.message.bytes：
    `{ $configs } --describe{ $lists_defaults ->
       *[yes] {" "}--all
        [no] {""}
    } --entity-type topics --entity-name { $topic }`。
    减小消息，或把它和生产者的 max.request.size 一起调大。
    .cost = 消息越大，Broker 和消费者占用的内存越多
kafka-list-quotas =
    用 `{ $configs } --describe --entity-type clients` 列出配额，
    再换成 `users` 查一次，最后两者同时指定查一次。生产者的 produce-throttle-time-avg 指标可以证实是否触及配额。
    然后减少发送量，或调高配额。
    .cost = 调高配额后，留给其他客户端的余量变少
kafka-count-replicas =
    用 `{ $topics } --describe --topic { $topic }` 对比 Replicas、
    Isr 和 min.insync.replicas。有副本不同步就先恢复它；如果都已同步，则增加副本，或调小该 Topic 的 min.insync.replicas。
    .cost = 新副本要复制整个分区；调小后，一个 Broker 故障就可能丢失已发送成功的消息
