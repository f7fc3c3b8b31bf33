oversized-message = oversized message
    .claim = { $who } sent messages that were too large
    .meaning =
        A message is over the limit of the client library, of its topic or of the broker. It is not stored, and sending
        it again does not help.
    .detected-by = The error of the failed send. A Kafka broker logs nothing.
    .remedy = Send less, or a reference to the data. A higher limit has to be set on both producers and brokers.

oversized-message-client = Its own library refused them before they were sent{ KNOWN($limit) ->
   *[yes] , with a limit of { $limit } bytes
    [no] {""}
}.
oversized-message-broker = The brokers refused them.{ KNOWN($limit) ->
   *[yes] {" "}Their limit is { $limit } bytes, unless the error or the topic gives another.
    [no] {""}
}
