### conversions.rs

file-is-cut-off = 文件不完整，请重新复制
file-is-damaged = 文件已损坏或不完整，请重新复制

### sentence.rs

as-it-is = { $value }

### times.rs

time-of-day = { KNOWN($time) ->
   *[yes] { $time }
    [no] 无日期
}
period-of-a-second = { $day } { $from }
period-in-one-day = { $day } { $from } 至 { $to }
period-over-days = { $from } 至 { $to }
length-range = { SAME($least, $most) ->
    [yes] { $most }
   *[no] { $least } 至 { $most }
}
