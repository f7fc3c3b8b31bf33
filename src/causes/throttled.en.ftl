throttled = throttling
    .claim = { $who } was throttled
    .meaning =
        The client sends more than a quota or a flow limit allows. Kafka delays its replies, so records wait in the
        producer until they expire. RocketMQ refuses the send.
    .detected-by =
        The client's own line, which Kafka logs only from 4.4. Otherwise it is only a candidate: records expire while a
        quota on that client is set and no broker shows trouble.
    .remedy = Send less, or raise the quota if the brokers have room.

throttled-unproven-claim = { $who } may have been throttled by a quota
throttled-why = The brokers told it that it was over a limit.
throttled-unproven = Its sends timed out while no broker showed trouble. No log says whether a quota was hit.
throttled-quota = A quota of { $limit } a second on each broker was set{ KNOWN($client) ->
   *[yes] {" "}for its client id { $client }
    [no] , for a user or by default
}.
