missing-topic = Topic 不存在
    .claim = { $who } 使用了不存在的 Topic
    .meaning = Topic 名称拼错、从未创建或已被删除，或客户端连的是另一个集群。消息没有发出，因此也没有存储。
    .detected-by =
        发送时找不到路由或元数据，而服务端均无异常，日志中也没有其他原因。如果没有发送失败，
        则要求集群持续这样答复半分钟。
    .remedy = 改正名称，或创建该 Topic。

missing-topic-claim = { KNOWN($topic) ->
   *[yes] { $who } 使用了集群中查不到的 Topic { $topic }
    [no] { $who } 使用了集群中查不到的 Topic
}
missing-topic-no-route-claim = { KNOWN($topic) ->
   *[yes] { $who } 找不到 Topic { $topic } 所在的 Broker
    [no] { $who } 找不到其 Topic 所在的 Broker
}
missing-topic-why = { KNOWN($topics) ->
   *[yes] 集群答复查不到 { $topics }。
    [no] 集群答复查不到该 Topic。
}
missing-topic-no-route = { KNOWN($topics) ->
   *[yes] 它找不到 { $topics } 的可写队列。
    [no] 它找不到可写队列。
}多数情况是 Topic 不存在，但 Topic 只读或连不上集群时表现也一样。
