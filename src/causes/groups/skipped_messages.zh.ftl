skipped-messages = 消息被跳过
    .claim = { $who } 跳过了部分消息
    .meaning = 消费组位点处的消息还没消费就被删除了，位点因此被向后调整。中间的消息它再也收不到，应用也不会收到任何错误。
    .detected-by =
        Kafka：消费者的位点越界，并被重置到更靠后的位点。RocketMQ：拉取请求的位点小于队列的最小位点。
        新消费组还没有位点，不算跳过消息。
    .remedy = 如果这些消息重要，安排重发，但其他消费组会重复收到。让保留时间长于该消费组最长的离线时间。

skipped-gist = { $topics } 的 { $messages } 条消息
skipped-why = 它的位点已不在现存消息的范围内，因此被向后调整。按位点计算，{ $is_exact ->
   *[yes] 有
    [no] 至少有
} { $messages } 条消息它从未消费。
skipped-range = { $place } 中的位点 { $from } 至 { $to }
skipped-ranges = 跳过的范围：{ $ranges }。
skipped-place = { $topic } 的队列 { $queue }
