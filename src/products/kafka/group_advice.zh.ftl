kafka-describe-group =
    要得到准确的堆积量，执行 `kafka-consumer-groups.sh --bootstrap-server { $server } --describe --group { $group }`，
    并把输出和日志一起提供。
    .cost = 无
kafka-find-unsteady-member = 有成员反复加入又退出（见“证据”）。查看它及所在主机的日志，找出原因。每个进程只创建一次消费者。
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
