column-group = Group
column-since = Since
column-behind = Behind
column-detail = Detail
estimated-count = ~{ $messages }
groups-estimated = ~ marks an estimate.
more-groups = { COUNT($count, "more group") }: { $groups }. --format json has them all.
victim = { KNOWN($messages) ->
   *[yes] Group { $name } was delayed by it ({ $what }), and fell about { COUNT($messages, "message") } behind.
    [no] Group { $name } was delayed by it ({ $what }).
}
more-victims = So { $count ->
    [one] was one more group.
   *[other] were { $count } more groups.
}
flow-of = Group { $name } on { $topic }
heading-flows = In and out
column-minute-to = Minute ending
column-in = In/s
column-out = Out/s
