### advice.rs

rocketmq-stop-writing = 如果仍有发送失败，先对该 Broker 禁写，修复后再恢复。
    .cost = 它的负载转到其他主节点（{ $hosts } 当时正常）；只在该 Broker 上有队列的 Topic 会发送失败，顺序消息会换队列
rocketmq-stop-writing-to-memory = 如果刷盘仍然失败，先对该 Broker 禁写，等消费者追平进度后，再重启它或它所在的机器。
    .cost = 除非其他主节点上有同一 Topic 的队列，否则发送会失败
rocketmq-pool =
    如果别无他法且使用 ASYNC_FLUSH，在 broker.conf 中写入 transientStorePoolEnable=true，使写入不再等待内存页。
    必须先让 -XX:MaxDirectMemorySize 和容器的内存上限在堆之外留出 5 GiB 以上，否则 Broker 无法启动。
    切勿对运行中的 Broker 动态设置，否则所有发送都会失败。
    .cost = 锁定 5 GiB 内存；消息到达消费者和从节点最多晚 200 ms；进程崩溃会丢失已发送成功的消息
rocketmq-flush-asynchronously = 如果只能继续用这块磁盘，在 broker.conf 中写入 flushDiskType=ASYNC_FLUSH，使写入不再等待磁盘。
    .cost = 主机故障会丢失已发送成功但尚未刷盘的消息
rocketmq-warm-files = 让每个新的 CommitLog 文件在使用前先预热并锁定在内存中。
    .cost = 每个文件带来同等大小的突发写入，并锁定相当于两个文件的内存（`ulimit -l`）
rocketmq-time-allocation =
    查看 store.log 中的 `create mappedFile spent time` 和 `warm-up done`，以及该文件系统的剩余空间和碎片情况。
    .cost = 无
rocketmq-stop-warming = 停止预热新文件，使其立即可用。
    .cost = 每个页首次写入时都会在锁内触发缺页；已锁定在内存中的文件不会解锁
rocketmq-own-disk = 把 CommitLog 放到更快的独立磁盘上。要在 Broker 停止期间把它的全部文件复制过去。
    .cost = 需要更多硬件，并要停机；Broker 启动时若找不到这些文件，会删除 ConsumeQueue
rocketmq-delete-later = { KNOWN($hour) ->
       *[yes] 把 deleteWhen（当前为 { $hour }）改到低峰时段，写成两位数字，按 JVM 自身的时区。
        [no] 把 deleteWhen 改到低峰时段，写成两位数字，按 JVM 自身的时区。
    }
    .cost = 下一次删除最多可能推迟一天，磁盘要留出相应的空间
rocketmq-delete-slowly = 每两次删除之间等待一秒。
    .cost = 空间释放变慢，磁盘写满可能晚 10 s 才被发现
rocketmq-read-from-slave = 如果有从节点，让它承担落后量超过内存 40% 的读取。先用从节点的地址执行此命令，否则这些读取会失败。
    .cost = 加重从节点的负载，在 SYNC_MASTER 下会拖慢发送
rocketmq-limit-size =
    给这类 Topic 分配专用的 Broker，或在生产者中用 setMaxMessageSize 限制大小。不要调小 Broker 的 maxMessageSize：
    超过它的延时消息和重试消息会卡住或被丢弃。
    .cost = 需要更多机器，或者更大的消息会被拒绝
rocketmq-wait-longer = 仅适用于短时突发流量：让请求在发送队列中多等一会儿。
    .cost = 突发期间每个请求都要等得更久，留给重试的时间变少
rocketmq-shorten-retention = 使用率达到 75% 时告警。如果是被消息占满的，缩短保留的小时数{ KNOWN($hours) ->
       *[yes] （当前为 { $hours }）
        [no] {""}
    }，但要先用 `mqadmin consumerProgress` 确认没有消费组落后那么多。
    .cost = 所有 Topic 中更早的消息都会被永久删除，包括未消费的消息和延时消息
rocketmq-drain-before-stopping = 如果它的每个 Topic 在别的主节点上都有队列，停止前 40 s 先对它禁写。
    .cost = 发布变慢；顺序消息会换队列
rocketmq-set = mqadmin updateBrokerConfig -n { $server } -b { $address } -k { $key } -v { $value }
rocketmq-set-rewrites-the-file = { $cost }；该命令还会把全部配置写入 broker.conf，包括自动检测到的 brokerIP1
rocketmq-set-back = 用 `-v { $old }` 再执行同一条命令
rocketmq-set-back-unknown = 用原值再执行同一条命令，原值可事先用 `mqadmin getBrokerConfig` 查看
rocketmq-stop-writing-if-not-alone =
    如果仍有发送失败，并且 `mqadmin topicRoute` 显示它的每个 Topic 都还有别的正常主节点，才对该 Broker 禁写，
    修复后再恢复。
    .cost = 这些日志中没有其他主节点，若确实没有，所有发送都会失败；顺序消息会换队列
rocketmq-go-asynchronous = 如果仍有发送失败，且从节点短时间内修不好，把 { $master } 改为 ASYNC_MASTER。
    .cost = 此时主节点一旦故障，已发送成功但从节点尚未收到的消息就会丢失
rocketmq-go-synchronous = 从节点追平后，用 `-v SYNC_MASTER` 再执行同一条命令
rocketmq-make-room =
    把存储磁盘的使用率降到 diskMaxUsedSpaceRatio（默认 75%）以下。超过它时，过期文件随时会被删除，与 deleteWhen 无关。
    .cost = 需要更多磁盘；或调小 fileReservedTime，那样消息无论是否已消费都会被删除
rocketmq-wipe = mqadmin wipeWritePerm -n { $server } -b { $name }
rocketmq-wipe-undo = 下次启动时自动恢复；从 4.9.2 起也可换成 `addWritePerm` 再执行同一条命令，但只读的 Topic 也会被放开

### answers.rs

happened-becomes-master = 成为主节点
happened-becomes-slave = 成为从节点
happened-commit-log-deletion = 删除 CommitLog { $count } 次
rocketmq-collateral = 客户端等待一个 Broker 时耗尽了超时时间，来不及向其他 Broker 重试
rocketmq-stray-slave = 从节点 { $slave } 的 brokerName={ $its_name }，而 { $host } 为 { $name }，所以它不会跟随这个主节点。
rocketmq-unrouted-address = { $host } 的 brokerIP1={ $address }，其他主机上的客户端通常无法访问这个地址。
rocketmq-small-pool = { $host } 的 transientStorePoolSize={ $size }。没有空闲缓冲区时它会拒绝所有发送；默认值为 5。
rocketmq-effect-read-only = 这会使该 Broker 禁写。顺序消息的 Topic 会立即被拒绝，客户端则在下次刷新路由后不再向它发送。
rocketmq-effect-empty-pool = 该池的缓冲区只在启动时分配，所以在运行中的 Broker 上，发送请求都拿不到缓冲区。

### group_advice.rs

rocketmq-consumer-progress =
    要得到准确的堆积量，执行 `mqadmin consumerProgress -n { $server } -g { $group }`，再把输出连同日志一起交给 mqdoctor。
    .cost = 无
rocketmq-speed-up-consumer =
    查明监听器慢在哪里。如果它本来就慢，同时调大 consumeThreadMin 和 consumeThreadMax，或增加实例，实例数以队列数为限。
    .cost = 需要重启应用，并加重监听器下游的负载；顺序消费的监听器每个队列只用一个线程
rocketmq-find-consumers =
    用 `mqadmin consumerConnection -n { $server } -g { $group }` 查看哪些客户端在线，
    并在未消费的消息因 fileReservedTime 到期被删除之前重新启动应用。
    .cost = 它会全速追赶进度，给下游带来压力
rocketmq-consumer-stacks =
    在 `mqadmin consumerStatus -n { $server } -g { $group } -s` 的输出中找到监听器的线程，解决导致它等待或失败的问题。
    只重启的话，同一条消息还会再次投递。
    .cost = 该命令会在当前目录下为每个成员写一个文件
rocketmq-bound-the-listener = 为监听器中的每个调用设置超时，并为顺序消费者设置 maxReconsumeTimes。
    .cost = 那条消息会成为死信，后面的消息会先于它被处理
rocketmq-fix-the-listener = 修复监听器或它调用的下游。如果 `%DLQ%{ $group }` 中有消息，让该应用在它们过期前处理。
    .cost = 如果该 Topic 由 4.9.2 之前的 Broker 创建，要先把它设为可读；如果重发到原 Topic，所有消费组都会收到
rocketmq-find-unsteady-member = 查看该成员自己的日志及其主机的日志，弄清它为什么反复重启。在进程的整个生命周期内复用同一个消费者。
    .cost = 无
rocketmq-one-subscription =
    在 `mqadmin consumerStatus -n { $server } -g { $group }` 写出的文件中查看每个成员的订阅关系，
    让每种订阅关系各用一个消费组。
    .cost = 新消费组没有位点，可能重复消费或漏掉部分消息
rocketmq-distinct-instance-names =
    用 `mqadmin consumerConnection -n { $server } -g { $group }` 确认，并为每个进程设置不同的 instanceName。
    .cost = 需要重启应用
rocketmq-send-skipped-again = Broker 上已经没有这些消息。如果它们重要，从源头重发。
    .cost = 该 Topic 的其他消费组会重复收到这些消息
rocketmq-keep-files-longer = 对该消费组的消息堆积设置告警，并让 fileReservedTime 长于它最长的离线时间。
    .cost = 占用更多磁盘；使用率达到 85% 后，文件无论是否过期都会被删除
rocketmq-reconcile-transactions =
    将被丢弃的消息与应用的数据库对账，重发其中事务已提交的消息。从 4.5.2 起，
    回查次数用尽的消息保存在 Topic TRANS_CHECK_MAX_TIME_TOPIC 中，直到文件过期。
    .cost = 消息会乱序到达；如果应用已经补偿过，还会重复
rocketmq-answer-checks = 让 checkLocalTransaction 根据数据库作答，并在各次发布之间保持生产者组的名称不变。
    .cost = 每次回查都要查询一次
rocketmq-check-consume-enable =
    用 `mqadmin getConsumerConfig -n { $server } -g { $group }`（从 4.9.2 起支持）查看该消费组的 consumeEnable，
    再查 Topic 的读权限和 ACL。放开之前，先问清是谁禁止的。
    .cost = 该消费组随后会消费全部堆积的消息；`updateSubGroup` 会重置未指定的配置，不加 `-d true` 还会禁止广播消费

### layouts.rs

bears-on-nothing = 没有与诊断相关的内容

### logs.rs

checked-store-log = store.log：慢刷盘、慢写入、磁盘空间、主从复制和非正常退出。
checked-watermark-log = watermark.log：进程冻结和发送队列积压。
checked-client-log = 客户端库日志：失败的尝试。

### loss.rs

loss-replica-diverged = { $host } 的 CommitLog 已与其主节点不一致。
loss-deleted-unread =
    除非有人回拨过消费组 { $group } 的位点，否则 { $host } 在它消费之前，
    就已删除了 { $topics } 的至少 { $messages } 条消息。
loss-deleted-by-force = { $host } 强制删除了 { $files } 个 CommitLog 文件，不论各消费组是否都已消费。
loss-flushes-failed = { $kept_taking ->
    [yes] { $host } 刷盘失败 { $times } 次，期间仍在返回发送成功，这些消息可能只存在于它的内存中。
   *[no] { $host } 刷盘失败 { $times } 次，它已返回发送成功的消息可能没有落盘。
}
loss-file-ignored = { $host } 启动时跳过了一个大小不等于 mappedFileSizeCommitLog 的 CommitLog 文件，其中的消息无法读取。
loss-cut-back = { $host } 的主节点角色被接替，恢复后截掉了 CommitLog 末尾的 { $bytes }。其中的消息可能已返回发送成功。
loss-failover-unseen = { KNOWN($successor) ->
   *[yes] { $successor }
    [no] 另一个 Broker
} 接替了 { $host }，但缺少当时尚未复制过来的消息。没有日志显示具体有多少。
loss-crash-with-pool = { $host } 崩溃时开启着 TransientStorePool，已发送成功的消息会暂存在其中，而不在 PageCache 里。
loss-crash-before-flush = 如果 { $host } 是整机宕机，尚未刷盘的消息就已丢失。如果只是进程退出，则没有丢失。

### programs.rs

fetch-rocketmq-server = ~/logs/rocketmqlogs 和 /dev/shm/*mq*_gc*
fetch-rocketmq-client = ~/logs/rocketmqlogs/rocketmq_client.log 和应用日志

without-store-log = 无法判断磁盘状况。该文件在 ~/logs/rocketmqlogs 下，较早的部分在 otherdays 中
without-rocketmq-gc-log = 无法区分 GC 与进程冻结。该文件是 /dev/shm/*mq*_gc*，主机重启后会丢失
without-watermark-log = 看不到进程冻结和排队情况。该文件在 ~/logs/rocketmqlogs 下
without-stats-log = 无法确定负载来自哪个 Topic。该文件在 ~/logs/rocketmqlogs 下

### rejection_advice.rs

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
    .cost = 异步复制时，消息只存到主节点就返回发送成功；主节点一旦故障，这些消息就会丢失
rocketmq-count-voters = 用 `mqadmin clusterList -n { $server }` 查看该 Broker 组中哪些成员在运行，启动其余成员。
    .cost = 无

### story.rs

story-took-over = { KNOWN($delay) ->
   *[yes] { $host } 在 { $delay } 后接任主节点
    [no] { $host } 接任主节点
}
story-took-over-at-once = { $host } 在一两秒内接任主节点
story-master-stalled = 担任主节点期间卡顿
story-back-as-slave = 此后成为从节点
