stats-lead = { $by ->
        [topic] 各 Topic 的吞吐量
        [group] 各消费组的吞吐量
       *[broker] 各 Broker 的吞吐量
    }，{ $period }（{ $zone }）
stats-empty = 这些日志中没有吞吐量数据。
column-stats-name = { $by ->
        [topic] Topic
        [group] 消费组
       *[broker] Broker
    }
column-from = 起始
column-written = 写入
column-fetched = 拉取
column-messages = 消息数
column-mean-rate = 平均/秒
column-peak-rate = 峰值/秒
column-peak-at = 峰值时间
column-bytes = 字节数
column-trend = 趋势
