group-refused-claim = { $who } 没有消费权限
group-refused-gist = 没有权限
group-refused-why = 它的请求在 { $length } 内有 { $times } 次因凭据或权限问题被拒绝。
group-without-topic-claim = { $who } 找不到 { $topics } 所在的 Broker
group-without-topic-gist = 没有 Broker 提供 { $topics }
group-without-topic-why =
    其成员在 { $length } 内 { $times } 次记录了查不到该 Topic，也没有从中消费任何消息。
    多数情况是名称拼错或 Topic 从未创建，但连错 NameServer 时表现也一样。
