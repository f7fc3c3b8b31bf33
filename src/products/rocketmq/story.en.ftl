story-took-over = { KNOWN($delay) ->
   *[yes] { $host } took over as master, { $delay } later
    [no] { $host } took over as master
    }
story-took-over-at-once = { $host } took over as master within a second or two
story-master-stalled = stalled as the master
story-back-as-slave = was a slave from then on
