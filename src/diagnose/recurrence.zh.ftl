recurs = 从 { $first } 到 { $last }（{ $zone }）共出现 { $times } 次{ KNOWN($rhythm) ->
   *[yes] ，{ $rhythm }。
    [no] 。
    }
recurs-more-often = 越来越频繁：起初每 { $before } 一次，最近每 { $lately } 一次
recurs-every = 大约每 { $gap } 一次
recurs-at-one-hour = { $is_daily ->
    [yes] 每天都在 { $hour } 前后
   *[no] 大多在 { $hour } 前后
    }
