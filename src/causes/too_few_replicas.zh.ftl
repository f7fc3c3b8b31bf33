too-few-replicas = 副本不足
    .claim = { $who } 要求的副本数多于实际副本数
    .meaning =
        写入所需的确认副本数超过了 Topic 实际的副本数：min.insync.replicas 大于副本因子（Kafka 3.6 及以前），或同步复制的主节点没有从节点。
    .detected-by = 写入因副本不足被拒，而 Broker 日志显示没有副本停机或落后。如果有，那才是原因。
    .remedy = 增加副本。降低要求见效更快，但已发送成功的消息会有丢失风险。

too-few-replicas-claim = { KNOWN($topic) ->
   *[yes] { $who } 写入的 Topic { $topic } 同步副本数达不到要求
    [no] { $who } 写入的 Topic 同步副本数达不到要求
}
too-few-replicas-figures = 写入需要 { $needed } 个副本，实际只有 { $in_sync } 个。
too-few-replicas-why = { KNOWN($figures) ->
   *[yes] { $figures }
    [no] {""}
}没有日志显示副本停机或落后，所以要么配置本就如此，要么有副本在这些日志开始之前就已离线。
