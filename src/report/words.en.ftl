### series.rs

setting = { $key }={ $value }

### timeline.rs

happened-send-error = { COUNT($count, "send error") }
stalls-in-a-timeline = { $count ->
    [one] { $stalls } of { $longest }
   *[other] { $count } { $stalls }, up to { $longest }
}
happened-group-rebalance = { COUNT($count, "group rebalance") }
happened-to-a-group = { $group }: { $cause }, { $gist }
