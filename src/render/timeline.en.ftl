timeline-empty = Nothing happened: these logs show no stall, start, stop, change or failed send.
timeline-zone = Times are in { $zone }.
entry-over = { $is_a_state ->
    [yes] { $what }, for { $length }
   *[no] { $what }, over { $length }
}
entry-with-errors = { $what }: { $errors }
entries-together = { $first }; { $second }
column-time = Time
column-what = What
