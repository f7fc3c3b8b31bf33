### layout.rs

own-output = mqdoctor 自己的输出

### reader.rs

too-many-streams = 文件中混有超过 { $most } 个来源，靠后的来源有 { $lines } 行未读取。请先拆分
read-in-part = 只读到第 { $line } 行：{ $error }
export-without-records = 看起来是日志平台的导出文件，但其中没有带消息内容的记录
export-not-sorted = 其中的记录是乱序的，而这么大的压缩文件或管道无法排序，因此计数可能有误。请先保存为普通文件
records-without-a-host = 未使用：其中有 { $lines } 行没有 Pod 名或主机名，而其他行都有。请检查是否有损坏的记录；使用 logcli 时请加上 --include-label pod
lines-without-a-broker = 多个 Broker 在写同一个文件。有 { $lines } 行看不出属于哪个 Broker，因此只使用了其中的告警。请为每个 Broker 单独设置 LOG_DIR
pauses-not-read = 其中的 GC 日志行出现得较晚，而管道无法重读。请先保存为文件再传入

### recognise.rs

not-a-log = 不是 RocketMQ、Kafka 或 GC 日志
no-stamp-read = 文件名像 Broker 日志，但读不出任何时间戳。开头是：{ $sample }
no-date-read = 文件名像 Broker 日志，但读不出任何日期，因此其中的事件没有时间。开头是：{ $sample }
no-known-line = 文件名像 Broker 日志，但没有一行是已知的日志。开头是：{ $sample }
listing-without-rows = 有消费进度列表的表头，但没有一行带有堆积量
brokers-mixed =
    未使用：其中混有多个 Broker（{ $brokers }）的日志，且无法区分每行的来源。请在导出时带上 Pod 名或主机名，或每个 Broker 单独导出一个文件
another-programs-lines = 其他程序的日志
no-log-at-its-start = 未读取：前 64 KiB 中没有时间戳，也没有提到 Broker。开头是“{ $sample }”

### rules.rs

rules-fault = 第 { $line } 行：{ $reason }
rules-other-format = 文件的格式版本为 { $format }，而当前 mqdoctor 支持的是 { $known }。请使用更新的版本
rules-empty = 文件中没有条目。每个条目以一行 [[message]] 开头
rules-id-taken = 前面已有条目的 id 为 { $id }。每个条目的 id 必须唯一
rules-without-pattern = { $id } 没有 pattern。请给出其日志行的一个片段
rules-vague-pattern = pattern“{ $pattern }”的匹配范围过大。请给出至少 { $shortest } 个不含 * 的连续字符
rules-example-unmatched = { $id } 的 pattern 都没有出现在其 example 中。pattern 按字面匹配，只有 * 是特殊字符
