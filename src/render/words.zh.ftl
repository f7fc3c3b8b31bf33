### chart.rs

chart-of = { $host } 随时间的变化
chart-others = 其余 { $hosts } 台（取最高值）
chart-caption = { $zone }；每列代表 { $column }。
lane-stalls = 卡顿
lane-leader = Leader 分区数
lane-state = 状态
lane-errors = 错误
lane-puts = 写入/秒
legend-disk = 慢刷盘
legend-put = 写入或队列卡顿
legend-gc = GC 停顿
legend-freeze = JVM 停滞
legend-away = 宕机、被踢出或拒绝写入
legend-out-of-sync = 不在 ISR 中
legend-errors = 发送错误
lane-messages = 消息/秒
legend-in = 写入
legend-out = 消费
lane-disk-wait = 磁盘耗时
lane-io-wait = I/O 等待
lane-steal = CPU 被抢占

### comparison.rs

column-measure = 指标
column-difference = 差异
column-setting = 配置项
column-only-in = 警告仅见于
column-times = 次数
column-wording = 日志模板
not-logged = 未记录
difference-worse = { $side } 更差，{ $p }
difference-real = 有差异，{ $p }
difference-none = 无
difference-untested = 单个值，未检验
difference-too-little-data = 数据不足

### diagnosis.rs

heading-finding = { $host }：{ $cause }，{ $confidence }
heading-also = 其他诊断结果
heading-cost = 影响
heading-missing = 缺失信息
field-why = 依据
field-recurs = 反复出现
field-story = 经过
field-ruled-out = 已排除
field-possible = 仍有可能
field-unchecked = 未检查
field-changed = 变更
field-evidence = 证据
field-next = 下一步
field-worst = 最长停顿
field-note = 备注
field-clients = 客户端
field-groups = 消费组
field-data-loss = 消息丢失
field-at-risk = 风险配置
story-step = { $time } { $what }
finding-in-brief = { KNOWN($time) ->
   *[yes] { $hosts }：{ $cause }（{ $time }），{ $confidence }。
    [no] { $hosts }：{ $cause }，{ $confidence }。
}
work-in-brief = { $claim }{ KNOWN($period) ->
   *[yes] （{ $period }）
    [no] {""}
}{ $errors ->
    [0] 。
   *[other] ，期间有 { $errors } 次发送错误。
}
more-findings = 另有 { $findings } 项诊断结果，见 `mqdoctor report`。
loss-in-another-incident = { $time } 的故障事件：{ $loss }
topic-at-risk = { $setting }：{ $risk }。
settings-at-risk = { $settings }。各项的风险见 `mqdoctor report`。

column-collector = 回收器
column-pauses = 停顿数
column-full = Full
column-p50 = p50
column-p99 = p99
column-max = 最大
column-stopped = 停顿占比
milliseconds = { $millis } ms
gc-allocation-stalls = { $host }：分配阻塞 { $stalls } 次，最长 { $longest }。
gc-unfinished = { $host }：有 { $collections } 次 GC 在日志中只有开始、没有结束。

### explanation.rs

heading-reference = 原因与错误
heading-causes = 原因
heading-client-errors = 客户端错误
field-means = 含义
field-detected-by = 判定依据
field-looks-like = 易混淆
as-for = 同 { $error }。
any-subject = X
cause-by-name = { $label }（`{ $id }`）
field-caused-by = 起因
field-what-to-do = 处理方法
explain-busy = 这个报错有以下几种，看它前面方括号里的标签即可区分。
explain-reference = 本页是 `mqdoctor explain --format markdown` 的输出。各原因按判定的先后顺序排列。
heading-entry = { $id }：{ $rating }
field-logged-by = 日志来源
field-versions = 版本
entry-in-brief = { $id }：{ $gist }
explain-event = 把整个日志目录交给 `mqdoctor diagnose`，它会结合其他日志来解读这一行。
explain-mentions = 有 { $entries } 条已知日志包含这段文字。
explain-by-id = 要查看详情，请把其中一个 id 或完整的日志行传给 `mqdoctor explain`。
explain-knows-nothing = 没有查到这个原因、错误或日志。{ KNOWN($nearest) ->
        [yes] 你要找的是 { $nearest } 吗？
       *[no] 请提供完整的日志行和堆栈，或把日志交给 `mqdoctor diagnose`
    }

### fanout.rs

fanout-answer = { KNOWN($topic) ->
   *[yes] Topic { $topic }
    [no] 该 Topic
} 有 { $partitions } 个分区，分布在 { $leaders } 个 Leader 上。按 { $producers } 个生产者计算，共 { $connections } 个连接。
fanout-observed = 快照中实际有 { $open } 个。
fanout-expected = 稳定后预计为 { $settled } 个，启动后的头几分钟最多可达 { $at_start } 个。
fanout-metadata = 元数据请求：所有 Broker 合计每秒至少 { $rate } 次。
fanout-memory = 内存是粗略估计的上限。文件描述符数接近 Broker 的上限（`ulimit -n`）时，连接数才成问题。
fanout-by-client = 按客户端地址：{ $clients }。
fanout-client = { $client } 占 { $open } 个
fanout-each-of = { $brokers } 个，每个
column-leads = 主分区数
column-to-leaders = Leader 连接
column-expected = 预计
column-observed = 实测
column-descriptors = 描述符
column-memory = 内存
heading-what-if = 如果改为 { $partitions } 个分区
what-if-same = 共 { $connections } 个连接，没有减少：连接数取决于 Leader 数，而不是分区数。
what-if-fewer = 共 { $connections } 个连接，减少 { $change } 个。要等 { $delay } 后空闲连接关闭，才会开始下降。
what-if-more = 共 { $connections } 个连接，增加 { $change } 个。
what-if-load = { KNOWN($rate) ->
   *[yes] 每个分区的负载是现在的 { $times } 倍，即每秒 { $rate } 条消息。
    [no] 每个分区的负载是现在的 { $times } 倍。
}
column-precondition = 删除重建的前提
column-state = 状态
state-ok = 满足
state-not-ok = 不满足
state-unknown = 待确认

### finding.rs

confidence-high = 置信度高
confidence-medium = 置信度中等
confidence-low = 置信度低
rival = { $cause }：{ $reason }。
sends-none-failed = 应用日志中没有在那段时间最终失败的发送。
sends-failed = { $failed } 条消息最终发送失败。
sends-failed-and-saved = { $failed } 条消息最终发送失败；另有 { $saved } 条经重试后未再报错。
sends-unknown = 从这些日志看不出有多少次发送最终失败。
sends-unconfirmed = 其中 { $sends } 条其实已被 Master 接收，只是没有等到刷盘或复制完成，重发会造成重复。
sends-possibly-stored = 有 { $attempts } 次尝试虽然报错，但消息可能已存储，重发可能造成重复。
client-impact = { $host }：{ $troubles }。
client-errors = { KNOWN($length) ->
   *[yes] { $errors }（历时 { $length }）
    [no] { $errors }
}
client-attempts = { $count } 次发送错误
client-commits = { $count } 次位点提交错误
client-rebalances = { $count } 次重平衡
client-connections = 有错误或警告
status-and-reason = { $status }。{ $reason }
status-confirmed = 已证实
status-possible = 有可能
status-none-seen = 未发现
unknown = 未知
files-read = 已读取 { $files } 个文件，共 { $bytes }。
files-read-and-skipped = 已读取 { $files } 个文件，共 { $bytes }；跳过 { $skipped } 个（原因见 --format json）。

### groups.rs

column-group = 消费组
column-since = 开始时间
column-behind = 堆积量
column-detail = 详情
estimated-count = ~{ $messages }
groups-estimated = ~ 表示估计值。
more-groups = 另有 { $count } 个消费组：{ $groups }。--format json 会全部列出。
victim = { KNOWN($messages) ->
   *[yes] 消费组 { $name } 受其拖累（{ $what }），堆积约 { $messages } 条消息。
    [no] 消费组 { $name } 受其拖累（{ $what }）。
}
more-victims = 另有 { $count } 个消费组也受到拖累。
flow-of = 消费组 { $name } 对 { $topic } 的消费
heading-flows = 写入与消费
column-minute-to = 时间
column-in = 写入/秒
column-out = 消费/秒

### headroom.rs

heading-headroom = 运行概况
column-last-line = 最后一行日志
column-peak-puts = 峰值写入/秒
column-put-tail = 99.9% 的写入
column-replica-lag = 从节点落后
less-than = 小于 { $length }
disk-under = 低于 { $percent }%
disk-trend = { $percent }%，{ $length } 前为 { $earlier }%
headroom-not-logged = 这些日志中没有磁盘使用率、负载、延迟或副本落后量。
headroom-more = 另有 { $brokers } 个 Broker，见 --format json。

### hosts.rs

column-host = 主机
column-broker = Broker
column-verdict = 结论
column-puts = 写入/秒
column-slow-flushes = 慢刷盘
column-longest-gc = 最长 GC
column-isr-drops = 移出 ISR
column-fencings = 被踢次数
column-longest-freeze = 最长冻结
column-longest-put = 最慢写入
column-queue-depth = 队列长度
column-disk-use = 磁盘使用率
column-downtime = 停机时长
column-send-errors = 发送错误
count-and-longest = { KNOWN($longest) ->
   *[yes] { $count }，最长 { $longest }
    [no] { $count }
}
percent = { $percent }%
none = 无
not-back = 未恢复
verdict-faulty = 故障
alarm = { $host }：{ $verdict }。{ KNOWN($wording) ->
   *[yes] 它的日志中有：{ $wording }
    [no] 该时段它的日志缺失、无法读取或没有输出。
    }
verdict-warning = 警告
verdict-healthy = 正常
role-and-id = { $title } { $id }
name-and-role = { $name } { $title }
name-and-new-role = { $name }，现为{ $is_replica ->
    [yes] 从节点
   *[no] 主节点
    }
role-and-others = { $role } +{ $others }
more-hosts = 另有 { $count } 台主机的结论为{ $verdict }：{ $hosts }。
role-title = { $role ->
    [master] 主节点
    [slave] 从节点
    [client] 客户端
   *[other] { $role }
}
figures-period = 表中数据的时段为 { $period }。
figures-left-out = 以下主机的问题发生在其他时间，表中没有其数据：{ $hosts }。

### incident.rs

heading-impact = 影响
heading-timeline = 时间线
heading-worst-timeline = 最严重一次（事件 { $id }）的时间线
heading-cause = 原因
heading-actions = 处理措施
impact-period = { $is_ongoing ->
    [yes] { $period }（{ $zone }），时长：{ $length }，{ $horizon }结束时仍在持续。
   *[no] { $period }（{ $zone }），时长：{ $length }。
    }
impact-undated = 这些日志行没有日期。
impact-times = { $period }（{ $zone }）：共 { $times } 次，以下为合计。
impact-no-client-log = 没有客户端日志，无法统计发送失败的次数。
impact-no-errors = 没有客户端记录发送失败。
impact-unplaced-errors = 发送错误未知：故障开始于所选时段之前，或有客户端的时区未知。
impact-errors = 共 { $attempts } 次发送错误（每次失败的尝试计一次）。{ $outcome }
impact-topics = 涉及的 Topic：{ $topics }。
impact-more-clients = 另有 { $clients } 个客户端也受到影响。
impact-data-loss = 消息丢失：{ $status }
column-to-blame = 归因主机
column-error = 错误
column-attempts = 发送错误
claim-and-confidence = { $claim }（{ $confidence }）。
minor-findings = 此外，{ $claims }。
against-a-peer = 它与正常节点 { $peer } 的差异。
of-host = { $host }：{ $text }
rival-still-possible = 仍有可能。{ $reason }
rival-not-checked = 未检查。{ $reason }
no-rivals = { $is_undetermined ->
    [yes] 没有能够排除的原因。
   *[no] 没有其他需要排除的原因。
}
column-when = 时机
column-action = 措施
when-now = 立即处理
when-prevent = 预防
when-limit = 减小影响
column-undo = 回退方法

### lines.rs

lines-around = { $time }（{ $zone }）前后
lines-key = { "*" } 表示 mqdoctor 认识的行。可能涉及隐私的内容在“…”处截断。
no-such-cited-file = 这些文件中没有 { $file }{ KNOWN($nearest) ->
        [yes] 。最接近的是 { $nearest }
       *[no] { "" }
    }
no-such-line = { $file } 没有第 { $line } 行
no-lines-near = { $time } 前后十分钟内没有任何日志{ KNOWN($period) ->
        [yes] 。日志覆盖的时间是 { $period }
       *[no] { "" }
    }

### notices.rs

heading-notices = 其他日志
heading-notice = { $hosts }：{ $rating }日志，{ $count } 次{ KNOWN($period) ->
   *[yes] （{ $period }）
    [no] {""}
}
field-harmless-if = 何时无害
field-check = 排查
field-risk = 风险
rating = { $rating ->
    [serious] 严重
    [notable] 需留意
    [routine] 常规
   *[unknown] 未知
}
notice-in-brief = { $hosts }，{ $count } 次{ $with_incident ->
   *[yes] ，出现在故障事件期间。
    [no] 。
}
wordings-of-rating = { $rating } { $wordings } 种
other-notices = 另有 { $records } 条日志未列出，按模板分为：{ $ratings }（见 --format json）。

### probe.rs

probe-filled = 共测试 { $runs } 轮，文件强制刷盘耗时的中位数为 { $median } ms，最长 { $worst } ms。
probe-appended = { $runs } 次刷盘耗时的中位数为 { $median } ms，最长 { $worst } ms。最长的一次追加耗时 { $append } ms。
probe-compare =
    磁盘慢不慢，对比了才知道。用 `-o FILE.json` 保存本次结果，在正常主机上同样测一次，
    再用 `mqdoctor diff` 对比两份结果。
probe-fill = 填充
probe-force = 强制刷盘
probe-longest-append = 最长追加
probe-flush = 刷盘
column-milliseconds = 毫秒
column-min = 最小
column-median = 中位数
column-mean = 均值
column-p90 = p90
column-run = 轮次
column-fill = 填充，ms
column-force = 强制刷盘，ms
column-limit = 阈值，ms
column-flushes-over = 刷盘超限数
column-appends-over = 追加超限周期数
column-effect = 追加超限时 Broker 会
limit-sheds = 丢弃排队的发送请求
limit-logs = 记录这次刷盘或写入
limit-rejects = 拒绝新的发送请求

### report.rs

title-all-clear = 一切正常
title-no-cause = 未找到原因，也不能确认正常
title-incident = { KNOWN($day) ->
   *[yes] { $day } 故障事件：{ $claim }
    [no] 故障事件：{ $claim }
}
title-incidents = { $incidents } 起故障事件，最严重的一起：{ $claim }
title-recurring = { $claim }：共 { $times } 次
next-action = 下一步：{ $action }
heading-incident = 事件 { $id }{ $more ->
    [0] {""}
   *[other] {" "}及另外 { $more } 次
    }：{ $claim }
heading-checked = 已检查项
heading-overview = 概览
heading-probes = 磁盘测试
heading-gaps = 缺失信息与数据来源
column-incident = 事件
column-began = 开始时间
column-lasted = 持续时长
column-hosts = 主机
earlier-incidents = 更早还有 { $earlier } 起故障事件；可用 --since 和 --until 选取。
on-and-off = 断续 { $length }
label-rolling-restart = 滚动重启
opening-length = 持续时间：{ $length }。{ KNOWN($clients) ->
   *[yes] 受影响的有 { $clients }。
    [no] {""}
}{ KNOWN($failed) ->
   *[yes] 最终失败的发送有 { $failed } 次。
    [no] {""}
}
opening-versions = 版本：{ $versions }
opening-version = { $hosts } 为 { $product }{ $is_a_client ->
    [yes] {" "}客户端
   *[no] {""}
} { $version }。

### tables.rs

no-rows = 没有结果。
table-heading = { $table }：{ $about }
empty-columns-left-out = 已省略 { $columns } 个空列。

### throughput.rs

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

### timeline.rs

timeline-empty = 这段时间的日志中没有卡顿、启动、停止、变更或发送失败。
timeline-zone = 时区：{ $zone }。
entry-over = { $what }（历时：{ $length }）
entry-with-errors = { $what }：{ $errors }
entries-together = { $first }；{ $second }
column-time = 时间
column-what = 事件

### words.rs

list = { $others }、{ $last }
list-more = 另外 { $more } 个
capitalised = { $text }
days = { $amount } 天
minutes = { $amount } 分钟
hours = { $amount } 小时
