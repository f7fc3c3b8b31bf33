rebalance-storm = rebalance storm
    .claim = { $who } kept rebalancing
    .meaning =
        A member keeps joining and leaving, or keeps changing what it asks for. Each time the partitions or queues are
        assigned again, reading pauses, and unfinished work is done again.
    .detected-by =
        Four members in a row joined and left again, or ten rebalances came with few changes of members. In a deployment
        the new members stay, so it is no storm. Each rebalance counts once, however many hosts log it.
    .remedy = Find out why that member does not stay.

storm-gist = { COUNT($times, "rebalance") } in { $length }
storm-why = It rebalanced { TIMES($times) } in { $length }.
storm-time-lost = They took { $length } in all, in which the members waited for their partitions.
storm-member = { KNOWN($client) ->
   *[yes] Client { $client } joined and left again { TIMES($times) }.
    [no] Members joined and left again { TIMES($times) }, and no client was clearly the main one.
}
storm-reason = The reason logged most: { $trigger ->
    [leave] the member left, as it does when it closes, unsubscribes or polls too late.
    [poll-timeout] the member took too long between polls.
    [silence] the member's heartbeats stopped.
    [connection-lost] the member's connection was lost.
   *[change] a member's subscription, or the partitions of its topics, changed.
}
storm-no-reasons = These lines give no reasons, so a long deployment would look the same. The coordinator's log has them.
