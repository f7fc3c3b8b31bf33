recurs = This happened { $times } times between { $first } and { $last } ({ $zone }){ KNOWN($rhythm) ->
   *[yes] , { $rhythm }.
    [no] {"."}
    }
recurs-more-often = more and more often: every { $before } at first, and lately every { $lately }
recurs-every = about every { $gap }
recurs-at-one-hour = { $is_daily ->
    [yes] every day near { $hour }
   *[no] mostly near { $hour }
    }
