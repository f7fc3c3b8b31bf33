### conversions.rs

file-is-cut-off = it is cut off. Copy it again
file-is-damaged = it is damaged or cut off. Copy it again

### sentence.rs

as-it-is = { $value }

### times.rs

time-of-day = { KNOWN($time) ->
   *[yes] { $time }
    [no] undated
}
period-of-a-second = { $day }, { $from }
period-in-one-day = { $day }, { $from } to { $to }
period-over-days = { $from } to { $to }
length-range = { SAME($least, $most) ->
    [yes] { $most }
   *[no] { $least } to { $most }
}
