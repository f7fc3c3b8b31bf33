heading-reference = 原因与错误
heading-causes = 原因
heading-client-errors = 客户端错误
field-means = 含义
field-detected-by = 判定依据
field-looks-like = 易混淆
field-caused-by = 起因
field-what-to-do = 处理方法
explain-busy = 这段文字前面方括号里的标签，表明是下列哪一种。
explain-reference = 本页是 `mqdoctor explain --format markdown` 的输出。各原因按判定的先后顺序排列。
heading-entry = { $id }：{ $rating }
field-logged-by = 日志来源
field-versions = 版本
entry-in-brief = { $id }：{ $gist }
explain-event = 把整个日志目录交给 `mqdoctor diagnose`，它会结合其他日志来解读这一行。
explain-mentions = 有 { $entries } 条已知日志包含这段文字。
explain-by-id = 要查看详情，请把其中一个 id 或完整的日志行传给 `mqdoctor explain`。
explain-knows-nothing = mqdoctor 不认识这个原因、错误或消息。{ KNOWN($nearest) ->
        [yes] 您要找的是 { $nearest } 吗？
       *[no] 请提供完整的日志行和堆栈，或把日志交给 `mqdoctor diagnose`
    }
