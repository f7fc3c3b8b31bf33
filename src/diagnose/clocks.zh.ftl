clock-zone = { $hosts } 的日志时区为 { $zone }（{ $source }）。
clock-from-flag = 由 --tz 指定
clock-from-stamps = 时间戳中已标明
clock-from-epoch = 依据时间戳旁的 Unix 时间
clock-from-container = 依据容器的时间戳
clock-from-product = RocketMQ 的固定时区
clock-from-same-host = 依据该主机的另一份日志
clock-from-alignment = 由各日志的对齐关系推断
clock-uptimes-only = { $host } 的 GC 日志只有运行时长，其时间的推算依据是{ $anchor }。
dated-by-name = 文件名中的时间，误差在一秒以内
dated-by-header = 日志轮转时写入的文件头，因此停顿的实际时间可能比显示的晚
dated-by-first-line = 进程的第一行日志，因此停顿的实际时间比显示的早几秒

clock-skew = { $client } 的时钟似乎比 Broker { $is_ahead ->
    [yes] 快
   *[no] 慢
}约 { $skew }：只有这样其错误才能与 Broker 的异常对上，错误时间已按此平移。
clock-skews =
    { $clients } 的时钟似乎有偏差，最大 { $skew }：只有这样其错误才能与 Broker 的异常对上，错误时间已按此平移。
clock-from-connection = 依据 Broker 也记录过的客户端 ID
clock-step =
    根据 GC 日志中的运行时长，{ $host } 的时钟在 { $time } 向前跳变了约 { $length }。其日志中的空档已按时钟跳变处理，
    不过机器被挂起也会留下同样的空档。{ $others ->
        [0] {""}
       *[other] 日志中还有 { $others } 次这样的跳变。
    }
clock-measured = { $host } 的时钟比收集端{ $is_ahead ->
    [yes] 快
   *[no] 慢
    } { $skew }。
