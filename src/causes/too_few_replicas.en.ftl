too-few-replicas = too few replicas
    .claim = { $who } required more replicas than there were
    .meaning =
        A write has to be confirmed by more replicas than the topic has: min.insync.replicas is above its replication
        factor (up to Kafka 3.6), or a synchronous master has no slave.
    .detected-by =
        Refusals for too few replicas while the brokers' logs show none that stopped or fell behind. If one did, that is
        the cause.
    .remedy = Add replicas. Asking for fewer is quicker, and risks acknowledged messages.

too-few-replicas-claim = { $who } wrote to { KNOWN($topic) ->
   *[yes] topic { $topic }, which
    [no] a topic that
} had fewer replicas in sync than required
too-few-replicas-figures = A write needs { COUNT($needed, "replica") }, and there were { $in_sync }.
too-few-replicas-why = { KNOWN($figures) ->
   *[yes] { $figures }{" "}
    [no] {""}
}No log shows a replica stopping or falling behind, so it is configured that way, or one failed before these logs begin.
