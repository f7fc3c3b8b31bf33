happened-becomes-the-controller = 成为 Controller
happened-partition-takeover = 分区接管 { $count } 次
happened-truncation = 日志截断 { $count } 次
happened-offset-commits-fail = 位点提交失败
kafka-collateral = 正常的 Leader 在等待副本或移交分区时，写入也会失败
