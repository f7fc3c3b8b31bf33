loss-replica-diverged = { $host } 的 CommitLog 已与其主节点不一致。
loss-deleted-unread =
    除非有人回拨过消费组 { $group } 的位点，否则 { $host } 在它消费之前，
    就已删除了 { $topics } 的至少 { $messages } 条消息。
loss-deleted-by-force = { $host } 强制删除了 { $files } 个 CommitLog 文件，不论各消费组是否都已消费。
loss-flushes-failed = { $kept_taking ->
    [yes] { $host } 刷盘失败 { $times } 次，期间仍在确认消息，这些消息可能只存在于它的内存中。
   *[no] { $host } 刷盘失败 { $times } 次，它已返回发送成功的消息可能没有落盘。
}
loss-file-ignored = { $host } 启动时跳过了一个大小不等于 mappedFileSizeCommitLog 的 CommitLog 文件，其中的消息无法读取。
loss-cut-back = { $host } 的主节点角色被接替，恢复后截掉了 CommitLog 末尾的 { $bytes }。这些消息它可能已经确认过。
loss-failover-unseen = { $successor } 接替了 { $host }，但缺少当时尚未复制过来的消息。没有日志显示具体有多少。
loss-crash-with-pool = { $host } 崩溃时开启着 TransientStorePool，已发送成功的消息会暂存在其中，而不在 PageCache 里。
loss-crash-before-flush = 如果 { $host } 是整机宕机，尚未刷盘的消息就已丢失。如果只是进程退出，则没有丢失。
