recurs = It came { $times } times between { $first } and { $last } ({ $zone }){ $rhythm }.
recurs-more-often = , and more and more often: every { $before } at first, and lately every { $lately }
recurs-every = { KNOWN($gap) ->
   *[yes] , about every { $gap }
    [no] {""}
    }
recurs-at-one-hour = { $is_daily ->
    [yes] , every day near { $hour }
   *[no] , mostly near { $hour }
    }
