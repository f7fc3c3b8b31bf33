rocketmq-consumer-progress =
    要得到准确的堆积量，执行 `mqadmin consumerProgress -n { $server } -g { $group }`，并把输出和日志一起提供。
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
