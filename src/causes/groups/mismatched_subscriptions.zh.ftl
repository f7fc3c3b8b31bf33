mismatched-subscriptions = 订阅关系不一致
    .claim = { $who } 的成员订阅关系不一致
    .meaning =
        Broker 为每个消费组只保存一份订阅关系，每个成员的心跳都会覆盖它。Topic 不一致时，
        分给未订阅该 Topic 的成员的队列无人消费；Tag 不一致时，会有消息被永久跳过。
    .detected-by =
        Broker 在一次次心跳时反复从该消费组移除同一个 Topic，或该消费组的过滤条件变了又变回来。
        发布期间出现、十分钟内随发布结束的不算故障。
    .remedy = 每种订阅关系各用一个消费组。新消费组没有位点，可能重复消费或漏掉部分消息。

mismatch-topics-gist = 对 { $topics } 的订阅不一致
mismatch-topics-why =
    Broker 在 { $length } 内 { $times } 次从它的订阅关系中移除 { $topics }：有的成员订阅了，有的没有。
    分给后者的队列无人消费。
mismatch-filters-gist = Tag 不一致：{ $filters }
mismatch-filters-why =
    它对 { $topics } 的过滤条件在 { $filters } 之间来回切换。Broker 对所有成员使用同一个过滤条件，
    因此不匹配的消息会被永久跳过。
mismatch-members = 当时的成员有 { $clients }。
