unresolved-transactions = unresolved transactions
    .claim = { $who } left transactions unresolved
    .meaning =
        A producer never said whether its transactions committed, however often the broker asked. The broker then discards
        the messages, so no consumer gets them, even if the application's own work was committed.
    .detected-by = The broker's `has been checked too many times, so discard it`, which names the producer group.
    .remedy = Reconcile the discarded messages with the database, and have the producer answer checks from it.

unresolved-gist = { COUNT($messages, "message") } discarded
unresolved-why = The brokers discarded { COUNT($messages, "transactional message") } of this producer group{ KNOWN($topics) ->
   *[yes] {" "}to { $topics }.
    [no] {"."}
} No consumer gets them.
unresolved-undecided = Its producers answered { COUNT($checks, "check") } with UNKNOW or an exception.
unresolved-nobody = For { COUNT($checks, "check") }, none of its producers was connected.
