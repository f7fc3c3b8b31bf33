kafka-shorten-retention =
    使用率达到 75% 时告警。如果是被消息占满的，先确认没有消费组落后那么多，再缩短最大几个 Topic 的保留时间。
    这要求其 cleanup.policy 含有 `delete`；已停机的 Broker 不会删除任何数据。
    .cost = 更早的消息无论是否已消费，都会从所有副本上永久删除
kafka-restart-one-at-a-time =
    所有生产者都保持开启重试；等 `{ $topics } --describe --under-replicated-partitions` 没有输出后，
    再重启下一个 Broker。
    .cost = 发布变慢
kafka-smaller-polls = 调小 max.poll.records（当前为 { $records }），并查明消费逻辑为何变慢。
    .cost = 拉取和提交的次数增多
kafka-longer-interval = 如果每批消息本来就处理得慢，调大 max.poll.interval.ms。
    .cost = 消费者卡死后要更晚才能发现，重平衡也可能被拖住同样长的时间
kafka-set-default = kafka-configs.sh --bootstrap-server { $server } --alter --entity-type brokers --entity-default --add-config { $change }
kafka-set-default-back = 用 `{ $key }={ $old }` 再执行同一条命令
kafka-set-retention = { $configs } --alter --entity-type topics --entity-name TOPIC --add-config retention.ms=MILLISECONDS
kafka-set-retention-back = 用原值再执行同一条命令；原来没有设置则用 `--delete-config retention.ms`
kafka-stop-the-broker =
    如果写入仍在卡顿，用 SIGTERM 停止该 Broker，修复后再启动。先用 `{ $topics } --describe` 确认：
    它的每个分区都另有 min.insync.replicas 个同步副本。{ $may_vote ->
        [yes] 如果它同时是 KRaft Controller，还要确认停止后仍有过半的 Controller 在运行。
       *[no] {""}
    }
    .cost = 同步副本不够的分区无法写入；以 acks=1 发送的消息可能在切换中丢失
kafka-start-it-again = 重新启动它
kafka-leave-windows = 请在 Linux 上运行 Kafka。它需要重命名已打开的文件，而 Windows 不允许。
    .cost = 需要迁移
kafka-quicker-polls = 查明消费逻辑为何变慢，并减少两次拉取之间的工作量。Java 客户端可用 max.poll.records，librdkafka 没有这个配置。
    .cost = 拉取和提交的次数增多
kafka-tool = { $script } { $flag }{ $address }
