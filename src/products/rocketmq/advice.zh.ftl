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
    .cost = 主机故障会丢失已确认但尚未刷盘的消息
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
    .cost = 此时主节点一旦故障，已确认但从节点尚未收到的消息就会丢失
rocketmq-go-synchronous = 从节点追平后，用 `-v SYNC_MASTER` 再执行同一条命令
rocketmq-make-room =
    把存储磁盘的使用率降到 diskMaxUsedSpaceRatio（默认 75%）以下。超过它时，过期文件随时会被删除，与 deleteWhen 无关。
    .cost = 需要更多磁盘；或调小 fileReservedTime，那样消息无论是否已消费都会被删除
rocketmq-wipe = mqadmin wipeWritePerm -n { $server } -b { $name }
rocketmq-wipe-undo = 下次启动时自动恢复；从 4.9.2 起也可换成 `addWritePerm` 再执行同一条命令，但只读的 Topic 也会被放开
