overrun-claim = { $who } took too long to process its messages
overrun-polls-gist = { COUNT($times, "poll timeout") }
overrun-polls-why =
    A member exceeded its poll interval { TIMES($times) }, and left the group each time. What it had not committed is
    delivered again.
overrun-returns-gist = left and came back { TIMES($times) }
overrun-returns-why =
    A member left and came back with the same id { TIMES($times) }, so its process kept running. A poll timeout does that,
    and so does an application that unsubscribes. Its own log says which.
overrun-leases-gist = { COUNT($times, "timeout") } of the invisible time
overrun-leases-why =
    Its members logged { TIMES($times) } in { $length } that messages were not finished within their invisible time. Each
    is delivered again, which adds to the work.
