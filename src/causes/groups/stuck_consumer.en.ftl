stuck-consumer = stuck consumer
    .claim = { $who } was stuck on a message
    .meaning =
        A listener never returns from one message, or an orderly listener fails on it for ever. The queue's offset cannot
        pass it, so the queue stops while the others go on.
    .detected-by =
        A consumer's log names the same queue and offset again and again: `span too long`, `Orderly return not OK`, or a
        full buffer that does not move. `send expire msg back` counts by itself.
    .remedy = Find what the listener waits for or fails on. A restart alone delivers the same message again.

stuck-gist = { $queue } at offset { $offset }
stuck-why = { KNOWN($topic) ->
   *[yes] Queue { $queue } of { $topic } was blocked by the message at offset { $offset }.
    [no] Queue { $queue } was blocked by the message at offset { $offset }.
}
stuck-overtaken =
    It stayed unfinished while thousands of later messages were done, so the consumer stopped fetching from the queue.
stuck-retried =
    An orderly listener failed on it { TIMES($times) } in { $length }, and took nothing else from that queue.
stuck-unmoved = For at least { $length } the queue's buffer stayed full and began with that message.
stuck-timed-out = The listener did not return within the consume timeout, so its thread may still be blocked.
stuck-others = { $queues ->
    [one] One more queue was blocked too.
   *[other] { $queues } more queues were blocked too.
}
