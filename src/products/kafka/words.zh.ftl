### advice.rs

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

### answers.rs

happened-becomes-the-controller = 成为 Controller
happened-partition-takeover = 分区接管 { $count } 次
happened-truncation = 日志截断 { $count } 次
happened-offset-commits-fail = 位点提交失败
kafka-collateral = 正常的 Leader 在等待副本或移交分区时，写入也会失败

### audit.rs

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

### format.rs

checked-kafka-server-log = Broker 日志：重启、会话丢失、ISR 收缩、日志截断和存储错误。

### fragile_topics.rs

risk-fragile-topic =
    只有一个 Broker 离线，Topic { $topic } 就拒绝了写入。除非当时另有副本已经落后，
    否则它的副本数不多于所需的 { $needed } 个，任何一次重启都会使它不可写
kafka-add-a-replica = 用 kafka-reassign-partitions.sh 给 Topic { $topic } 增加一个副本：{ $risk }。
    .cost = 整个 Topic 要复制到一个尚未保存它的 Broker，不加 `--throttle` 则不限速；方案中未列出的副本会被删除

### group_advice.rs

kafka-describe-group =
    要得到准确的堆积量，执行 `kafka-consumer-groups.sh --bootstrap-server { $server } --describe --group { $group }`，
    再把输出连同日志一起交给 mqdoctor。
    .cost = 无
kafka-find-unsteady-member = 找出反复加入又退出的成员。查看它及所在主机的日志，找出原因。每个进程只创建一次消费者。
    .cost = 无
kafka-static-members =
    如果是重启引起的，且每次重启都短于 session.timeout.ms，
    为每个成员设置固定且各不相同的 group.instance.id（从 Kafka 2.3 起支持）。
    .cost = 成员离开后，它的分区要一直等到其会话超时；两个成员使用同一个 ID 会互相排挤
kafka-read-skipped-again =
    如果位点被重置到了末尾，从日志起始位点开始的消息都还在：用另一个消费组的消费者读取它们。更早的消息只能从源头重发。
    .cost = 这些消息会被乱序处理
kafka-safer-reset = 把 auto.offset.reset 设为 earliest 或 none（librdkafka 中为 `error`），并让保留时间长于该消费组最长的离线时间。
    .cost = 没有有效位点的消费组会消费整个 Topic；设为 none 则会停下，直到指定位点

### loss.rs

loss-committed-records-dropped = { $host } 的日志显示，{ $partition } 从位点 { $offset } 起的已提交消息被丢弃。
loss-unclean-election = { $partition } 选出了不在 ISR 中的 Leader。
loss-return-not-logged = 没有 { $host } 恢复之后的日志，而它要到恢复后才会丢弃其他副本没收到的消息。
loss-place = { $partition }（从位点 { $offset } 起）
loss-acknowledged-records-dropped =
    { $host } 成为 Follower 时，丢弃了它作为 Leader 时已返回发送成功的 { $records } 条消息：{ $partitions }。
loss-led-records-dropped = { $host } 成为 Follower 时，丢弃了它曾担任 Leader 的分区中的消息：{ $partitions }。{ $acks ->
    [all] 由于使用 acks=1，这些消息可能已返回发送成功。
    [some] 部分生产者配置了 acks=1；消息若来自它们，就已返回发送成功。
    [unanswered] 有生产者配置了 acks=0，不等任何响应就视为发送成功。
   *[unknown] 没有客户端日志能说明这些消息是否已返回发送成功。
}

### programs.rs

fetch-kafka-server = server.log、controller.log 和 GC 日志
fetch-kafka-client = 应用日志

without-kafka-gc-log = 无法区分 GC 与进程冻结。该文件是 kafkaServer-gc.log，与 server.log 在同一目录。Strimzi 要开启 gcLoggingEnabled，Bitnami 要在 KAFKA_OPTS 中加上 -Xlog:gc

### rejection_advice.rs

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

### story.rs

story-fell-silent = 失去响应
story-declared-gone = { $host } 判定它已下线
story-new-controller = { $host } 成为 Controller
story-new-leaders = { $partitions } 个分区选出新 Leader
story-new-coordinator = 消费组协调者切换到 Broker { $successor }
story-rejoining = 开始重新加入 ISR
