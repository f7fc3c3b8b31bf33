### situation.rs

fanout-needs-producers = 生产者数量未知。请指定 --producers，或提供从启动开始的客户端日志
fanout-needs-partitions = Topic 的分区情况未知。请指定 --partitions，或提供 kafka-topics --describe 的输出
fanout-needs-brokers = Broker 数量未知。请指定 --brokers
fanout-too-few-brokers = --brokers 小于文件中出现的 Broker 数量（{ $brokers } 个）
fanout-no-such-topic = 文件中没有 --topic { $topic }，只有 { $names }
fanout-several-topics = 文件中有多个 Topic（{ $names }）。请用 --topic 选择一个
fanout-counted-producers =
    客户端日志中共有 { $producers } 个生产者（不区分写入哪个 Topic）。如果还有其他生产者，请指定 --producers。
fanout-even-spread = 假定 Leader 均匀分布在各 Broker 上。
fanout-without-rate = 未指定 --rate，假定每个生产者向每个 Leader 的写入都足够频繁，连接一直保持。

### what_if.rs

check-deletable = 允许删除 Topic
    .otherwise = 删除操作不会生效
check-not-recreated = 不会被抢先重建
    .otherwise = 运行中的生产者会按默认分区数重建它
check-data-can-go = 数据可以丢弃
    .detail = 所有未消费的消息和所有消费组的位点都会丢失。请先消费完。
check-producers = 生产者能容忍发送失败
    .detail = 期间 send() 可能阻塞 60 s，且错误通过 Future 或回调返回，不会进入 catch 块。
check-not-logged = 日志中没有 { $key }。它必须是 { $safe }，否则{ $otherwise }。
check-safe = { $key }={ $safe }。
check-unsafe = { $key }={ $value }，因此{ $otherwise }。
