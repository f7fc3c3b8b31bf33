clock-zone = The log times of { $hosts } are in { $zone } ({ $source }).
clock-from-flag = from --tz
clock-from-stamps = { $hosts ->
    [one] from its timestamps
   *[other] from their timestamps
}
clock-from-epoch = from a Unix time in a log line
clock-from-container = from the container's timestamps
clock-from-product = RocketMQ's fixed zone
clock-from-same-host = from another log of that host
clock-from-alignment = inferred from how the logs line up
clock-uptimes-only = { $host }'s GC log has only uptimes, and was dated by { $anchor }.
dated-by-name = the time in its name, to within a second
dated-by-header = its rotation header, so pauses may be later than shown
dated-by-first-line = the process's first log line, so pauses were some seconds earlier than shown

clock-skew = { $client }'s clock seems about { $skew } { $is_ahead ->
    [yes] ahead of
   *[no] behind
} the brokers': its errors were shifted by that much, as only then do they match the brokers' problems.
clock-skews =
    The clocks of { $clients } seem off by up to { $skew }: their errors were shifted by that much, as only then do they
    match the brokers' problems.
clock-from-connection = from a client id that a broker logged too
clock-step =
    { $host }'s clock jumped about { $length } forward at { $time }, by its GC log's uptimes. The gap in its logs was
    treated as that jump, but a suspended machine would look the same.{ $others ->
        [0] {""}
       *[other] {" "}The logs show { COUNT($others, "more such jump") }.
    }
clock-measured = The clock of { $host } was { $skew } { $is_ahead ->
    [yes] ahead of
   *[no] behind
    } the collector's.
