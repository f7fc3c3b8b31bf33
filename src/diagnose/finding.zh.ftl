no-log-covers-it = { $log } 没有覆盖整个时段
its-own-logs-say = 其自身日志给出了原因：{ $claim }。
it = 该 Broker
went-to-others = 有 { $attempts } 次发送错误指向 { $hosts }，但起因不在那里：{ $mechanism }。
