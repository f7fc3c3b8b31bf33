### contest.rs

rival-is-an-effect = 它的迹象只是这些卡顿的结果
rival-small-part = 在这 { $total } 中它只占 { $part }
rival-large-part = 在这 { $total } 中它占 { $part }

### effects.rs

effect-lock-held = { $puts } 次写入持锁 { $lengths }，阻塞了所有写入线程。
effect-jvm-stops = JVM 停顿 { $stops } 次（最长 { $longest }），是在等待卡住的写入，并非 GC。
effect-old-session = 第一次重新启动失败，因为已退出进程的会话仍占用着它的 ID。会话过期后即自行恢复。
effect-master-waited = 它的 Master { $master } 每次发送都要等待它。
it-halted = 进程自行终止。
it-ended = 随后进程未经关闭流程就退出了。
it-was-stopped = 随后进程被正常停止。
starts-failed-too = 它还启动失败了 { $times } 次。
effect-expelled = 它被集群踢出 { $times } 次{ KNOWN($longest) ->
   *[yes] ，最长 { $longest }。
    [no] 。
}

### errors.rs

error-retry-elsewhere =
    消息未存储，可以放心重发。Java 客户端从 5.3.0 起才会自动重试这个错误码，且仅限未指定队列的同步发送。
    调大 Broker 上的超时消除不了背后的卡顿。
error-maybe-stored = 消息可能已经存储，重试可能造成重复。请到首次尝试发往的 Broker 上查原因。

error-timeout-clean-queue =
    请求在发送队列中的等待超过 waitTimeMillsInSendQueue（200 ms），被丢弃。队列长度为几十，说明写入卡顿；达到几百，
    说明请求量超出了 Broker 的处理能力。
    .remedy = { error-retry-elsewhere }
error-pcbusy-clean-queue =
    某次写入持有 CommitLog 锁的时间超过 osPageCacheBusyTimeOutMills（1 s），Broker 因此清空了发送队列。
    虽然名字里有 PageCache，Broker 实际只看持锁时间。
    .remedy = { error-retry-elsewhere }
error-rejectrequest =
    请求一到达就被拒绝：某次写入持锁超过 1 s，或 TransientStorePool 没有空闲缓冲区。从 5.0 起，
    从节点收到发送请求也返回这个错误。
    .remedy = { error-retry-elsewhere }
error-pc-synchronized =
    发送线程发现另一次写入已持锁超过 1 s。在 DLedger 模式下，它也表示等待多数派确认的条目过多，
    在 4.x 中还可能是多数派没有及时应答。
    .remedy =
        5.3.0 之前的 Broker 以错误码 1 返回它，客户端会自动重试。消息未存储；但在 4.x 的 DLedger 模式下可能已经存储，
        重试会造成重复。
error-overload = 发送队列已满（sendThreadPoolQueueCapacity，10,000）。
    .remedy = { error-retry-elsewhere }
error-service-not-available =
    存储层拒绝了写入。任一使用率达到 0.85 及以上，就是对应的磁盘满了。如果使用率都更低，那么无论报错文字怎么说，
    实际是该 Broker 为从节点、正在关闭、不是 DLedger Leader，或写队列失败。
    .remedy = 消息未存储。清理空间之前，先看错误信息里的各项使用率。
error-create-mapped-file-failed = 未能在 5 s 内创建下一个 CommitLog 文件。
    .remedy = 消息未存储。检查存储磁盘。
error-flush-disk-timeout = SYNC_FLUSH 模式下，刷盘耗时超过 syncFlushTimeout（5 s）。
    .remedy = { error-stored }
error-flush-slave-timeout = 主节点已存储消息，但从节点未及时确认。
    .remedy = { error-stored }
error-slave-not-available = 主节点已存储消息，但它没有从节点，或从节点落后太多。
    .remedy = { error-stored }
error-timeout =
    在 sendMsgTimeout（3 s）内未收到响应。如果超时时间只有几毫秒，那是一次已无剩余时间的重试，
    不能说明它指向的 Broker 有问题。
    .remedy = { error-maybe-stored }
error-send-failed = 请求尚未完成，连接就关闭了。客户端在任何超时之后都会主动关闭连接，所以 Broker 不一定停过机。
    .remedy = { error-maybe-stored }
error-connect-failed = 无法建立连接，或已没有剩余时间来建立连接。
    .remedy = 消息未存储。检查 Broker 是否在运行。
error-not-leader-for-partition = Broker 在运行，但已不是该分区的 Leader。每次 Leader 切换后都会短暂出现一波。
    .remedy =
        让生产者重试：retries=0 时，每个这样的错误都是一次发送失败。acks=all 时消息可能已经存储，
        未开启幂等的重试可能造成重复。
error-network-exception = 收到响应之前连接就关闭了。在 3.4 及更早版本中，客户端自身超时也报这个错。
    .remedy = { error-maybe-stored }
error-request-timed-out = Leader 等待 Follower 过久，或消息在生产者内部已超时。
    .remedy = { error-maybe-stored }
error-not-enough-replicas =
    同步副本数少于 min.insync.replicas（RocketMQ 中为 inSyncReplicas 或 minInSyncReplicas）的要求。
    报这个错的 Leader 本身是正常的。
    .remedy = 排查缺失的副本。带 AFTER_APPEND 或在 DLedger 模式下，Leader 可能已经存储了这条消息。
error-kafka-storage-error = Leader 的日志目录发生故障。
    .remedy = 让生产者重试。具体的 I/O 错误见该 Broker 的 server.log。
error-no-route =
    `No route info of this topic`：客户端找不到可写入该 Topic 的 Broker。原因是 Topic 不存在或只读、其主节点都已停机，
    或没有 NameServer 响应。
    .remedy = 消息未发出。用 `mqadmin topicRoute` 可以判断是哪一种。
error-no-name-server = 客户端没有配置 NameServer 地址。
    .remedy = 设置 `namesrvAddr` 或 `NAMESRV_ADDR`。
error-unknown-topic = 被请求的 Broker 上没有该 Topic。Topic 刚创建时短暂出现属于正常现象。
    .remedy = 消息未存储。核对 Topic 名称，并确认它存在于本集群。
error-no-permission = 客户端被 ACL 拒绝，或 Broker 或 Topic 被设为禁写。
    .remedy = 消息未存储。`DESC:` 后面的文字会说明是哪一种。
error-system-error = RocketMQ 的错误码 1，泛指 Broker 中的任何异常。在 5.3.2 及更早版本中，ACL 拒绝也属于此类。
    .remedy = 查看 `DESC:` 后面的文字。
error-login = Broker 不认可客户端的凭证。
    .remedy = 消息未存储。改正用户名及其密钥。
error-not-authorized = 客户端身份已识别，但没有 ACL 允许此操作。该 Topic 也可能根本不存在。
    .remedy = 消息未存储。Broker 的鉴权日志会写明缺少哪项权限。
error-handshake = 客户端与监听器在 TLS、证书或 SASL 机制上不一致。
    .remedy = 消息未发出。最内层的异常会说明是哪一种。
error-message-illegal = 消息过大、属性过多、内容为空，或延迟时间不被允许。
    .remedy = 消息未存储，重发也没有用。`DESC:` 后面的文字会说明是哪一种。
error-too-large = 消息或其所在批次超过了生产者、Topic 或 Broker 的大小上限。
    .remedy = 消息未存储，重发也没有用。
error-flow-control = Broker 对这类请求做了限流，或限制了同一时刻到期的定时消息数量。
    .remedy = 消息未存储。稍后重发，或换一个投递时间。
error-too-many-requests = Proxy 自身的队列已满，或它转发了 Broker 的拒绝。
    .remedy = 消息未存储，客户端会重发。
error-leader-not-available = 分区没有 Leader：正在选举，或其 ISR 中的副本全部离线。
    .remedy = 消息未存储。让生产者重试。
error-sequence = Broker 为这个幂等生产者保存的状态不连续，或已过期。
    .remedy = 查看此前是否刚发生过丢消息的主从切换，或保留时间是否短于生产者的发送间隔。
error-fenced = 另一个生产者接管了这个事务 ID，或其事务已超时。
    .remedy = 关闭这个生产者。每个实例使用各自的 ID，并在 transaction.timeout.ms 内结束事务。
error-invalid = Broker 不接受这条消息或该 Topic 名称，例如向 compact 类型的 Topic 发送不带 key 的消息。
    .remedy = 消息未存储。异常信息会说明问题所在。
error-other = 一次失败的尝试，其日志行中没有 mqdoctor 认识的错误。
    .remedy = 直接查看这行日志。
error-stored = 主节点已经存储了消息，重发会造成重复。它以发送状态的形式返回，而不是异常。

### turned_away.rs

turned-away-attempts = { KNOWN($topics) ->
   *[yes] 发往 { $topics } 的 { $attempts } 次尝试失败，错误为 { $errors }。
    [no] { $attempts } 次发送尝试失败，错误为 { $errors }。
}
turned-away-by-brokers = 同期 { $brokers } 共 { $times } 次拒绝了 { $sources }。
turned-away-after-change = 问题紧接在 { $host } 于 { $time } 的变更之后出现：{ $change }。
