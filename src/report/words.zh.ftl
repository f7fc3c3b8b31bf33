### series.rs

setting = { $key }={ $value }

### timeline.rs

happened-send-error = 发送错误 { $count } 次
stalls-in-a-timeline = { $count ->
    [1] { $stalls } { $longest }
   *[other] { $stalls } { $count } 次，最长 { $longest }
}
happened-group-rebalance = 消费组重平衡 { $count } 次
happened-to-a-group = { $group }：{ $cause }，{ $gist }
