group-unread = 这段时间写入 { $topics } 的 { $written } 条消息中，它拉取了 { $fetched } 条。
