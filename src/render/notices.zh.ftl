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
