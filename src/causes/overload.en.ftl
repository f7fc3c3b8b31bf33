overload = overload
    .claim = { $who } was overloaded
    .meaning =
        Puts were quick, but more requests arrived than the send threads could handle, so they waited too long in the
        queue and were dropped. A higher rate that the broker keeps up with is no fault.
    .detected-by =
        A long send queue, in the watermarks or in the errors' `size of queue`, without slow puts. stats.log names the
        topic.
    .remedy = Slow down or spread out the producer that surged, or give its topic queues on more brokers.

overload-why = { $when_refusing ->
    [yes] The refusals report a median of { $queue } queued requests. Slow puts were not the reason.
   *[no] While the send queue was backed up it held a median of { $queue } requests, and slow puts were not the reason.
    }
overload-why-without-logs =
    The send queue backed up to a median of { $queue } requests; a stall of the store rarely leaves so many.
overload-queue-full = over 10,000
overload-rise = Puts rose from { $usual } to { $peak } a second.
overload-topic = { KNOWN($clients) ->
   *[yes] Topic { $topic } took { COUNT($messages, "message") } in that minute, sent by { $clients }.
    [no] Topic { $topic } took { COUNT($messages, "message") } in that minute.
}
overload-slow-down = { KNOWN($topic) ->
       *[yes] Slow down the producer of topic { $topic }, or have it back off when the broker is busy.
        [no] Slow down the producer that surged, or have it back off when the broker is busy.
    }
    .cost = its messages arrive later
overload-spread = Give that topic queues on more brokers, or this broker more CPU.
    .cost = more machines; with more queues, ordered messages change queue
no-overload-usual-rate = at most { $peak } puts/s, against { $usual } before
no-overload-short-queue = the send queue never held more than { $size }
no-overload-slow-puts = at up to { $peak } puts/s the puts themselves were slow, which load alone does not do

no-overload-no-queue = the send queue never backed up
maybe-overload = { KNOWN($usual) ->
   *[yes] puts rose from { $usual } to { $peak } a second, and none was logged as slow
    [no] no put was logged as slow, and no earlier minute shows whether { $peak } puts/s is usual
}
