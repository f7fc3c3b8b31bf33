no-log-covers-it = 没有覆盖该时段的 { $log }
its-own-logs-say = 其自身日志给出了原因：{ $claim }。
it = 该 Broker
went-to-others = 它引起的错误中，有 { $attempts } 次的报错里写的是 { $hosts }，但起因不在那里：{ $mechanism }。
