### answers.rs

happened-started = 已启动

### format.rs

checked-application-log = 应用日志：发送失败。

### story.rs

story-went-down = 停机
story-found-gone = 被发现已下线
story-last-logged = 输出最后一条日志
story-came-back = 恢复
story-running-again = 此时已恢复运行
