failing-consumer = failing consumer
    .claim = { $who } kept failing on its messages
    .meaning =
        The listener throws, or asks for messages again. Each is retried with growing delays, and after the last try it
        becomes a dead letter that nobody reads.
    .detected-by =
        One delivery in twenty, and ten a minute, failed for two minutes or more; or five messages became dead letters
        in one period. Without counts, ten exceptions from the listener over 30 s or more.
    .remedy = Fix the listener or what it calls, and then process the dead letters from the group's %DLQ% topic.

failing-gist = { KNOWN($rate) ->
   *[yes] { $rate } failures a minute
    [no] { COUNT($lines, "failure") }
}
failing-rate = { $with_retries ->
   *[yes] About { $rate } deliveries a minute failed.
    [no] About { $rate } first deliveries a minute failed.
}
failing-lines = { COUNT($lines, "failure") } were logged in { $length }.
failing-dead-letters = { COUNT($messages, "message") } ran out of retries and became dead letters, { $rate } a minute.
failing-first-dead-letter = A message ran out of retries and became the group's first dead letter. Later ones are not logged.
failing-exception = The listener threw { KNOWN($exception) ->
   *[yes] { $exception }
    [no] an exception
} { TIMES($times) }.
failing-no-exception = No exception is in these logs. A listener that returns RECONSUME_LATER logs none.
