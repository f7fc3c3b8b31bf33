too-many-streams = 文件中混有超过 { $most } 个来源，靠后的来源有 { $lines } 行未读取。请先拆分
read-in-part = 只读到第 { $line } 行：{ $error }
export-without-records = 看起来是日志平台的导出文件，但其中没有带消息内容的记录
export-not-sorted = 其中的记录是乱序的，而这么大的压缩文件或管道无法排序，因此计数可能有误。请先保存为普通文件
records-without-a-host = 未使用：其中有 { $lines } 行没有 Pod 名或主机名，而其他行都有。使用 logcli 时请加上 --include-label pod
lines-without-a-broker = 多个 Broker 在写同一个文件。有 { $lines } 行看不出属于哪个 Broker，因此只使用了其中的告警。请为每个 Broker 单独设置 LOG_DIR
