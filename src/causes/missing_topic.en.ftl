missing-topic = missing topic
    .claim = { $who } used a topic that did not exist
    .meaning =
        The topic's name is misspelt, it was never created or was deleted, or the client talks to another cluster.
        Nothing was sent, so nothing was stored.
    .detected-by =
        Sends find no route or no metadata while no server shows trouble, and no other reason is logged. Without failed
        sends, the cluster has to go on saying so for half a minute.
    .remedy = Correct the name, or create the topic.

missing-topic-claim = { $who } used { KNOWN($topic) ->
   *[yes] topic { $topic }, which the cluster did not know
    [no] a topic that the cluster did not know
}
missing-topic-no-route-claim = { $who } found no broker for { KNOWN($topic) ->
   *[yes] topic { $topic }
    [no] its topic
}
missing-topic-why = The cluster answered that it does not know { KNOWN($topics) ->
   *[yes] { $topics }
    [no] the topic
}.
missing-topic-no-route = It knew no queue that it could send { KNOWN($topics) ->
   *[yes] { $topics } to
    [no] to
}. Usually the topic does not exist, but a read-only topic or an unreachable cluster looks the same.
