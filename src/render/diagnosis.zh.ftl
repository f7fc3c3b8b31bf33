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
