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
