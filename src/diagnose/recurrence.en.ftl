recurs = It came in { $times } separate periods between { $first } and { $last }.
recurs-at-one-hour = It came in { $times } separate periods between { $first } and { $last }, { $is_daily ->
    [yes] every day near { $hour }.
   *[no] each time near { $hour }.
}
