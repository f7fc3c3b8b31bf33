collect-progress = { $host }：{ $logs } 个日志
collect-problem = 警告：{ $host }：{ $problem }
collect-same-name = 有两个目标都叫 { $host }，会写进同一个目录。请只保留一个
collect-nothing = 没有收集到任何日志，未写入文件
collect-done = 已写入 { $path }。下一步：mqdoctor { $path }
collect-script-follows = 每个 `sh` 都从标准输入读取下面的脚本：
reading-this-host = 正在读取本机的日志：{ $directories }。
no-logs-on-this-host = 本机没有找到 RocketMQ 或 Kafka 的日志。请指定 PATH。
