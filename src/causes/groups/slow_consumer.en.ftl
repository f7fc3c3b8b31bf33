slow-group-claim = { $who } read too slowly
slow-group-gist = { $written }/s in, { $read }/s out
slow-group-why = It had { $written } new messages/s to read from { $topic }, and read { $read }/s.
slow-group-listener = { KNOWN($before) ->
   *[yes] Its listener took { $length } per message (before: { $before }).
    [no] Its listener took { $length } per message.
}
slow-group-member = Of the members with logs here, { $host }'s listener was the busiest.
slow-group-threads = That kept { COUNT($threads, "thread") } busy. At that speed, about { $needed } would keep up.
slow-group-capacity = It would take about { $times } times its threads or instances to keep up.
slow-group-had-work = messages waited in its own buffers, so the brokers delivered faster than it could work
slow-group-listener-slowed = the time was spent in its own listener
slow-group-no-members-log = no member's log shows whether it waited for the brokers
slow-group-full-claim = { $who } had more messages waiting than it could take
slow-group-full-gist = buffers full for { $length }
slow-group-full-why =
    For { $length } its buffers for { $topics } were full. Without the brokers' statistics, it is not known whether it
    was falling behind or catching up.
under-a-millisecond = under 1 ms
