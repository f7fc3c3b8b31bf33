restart = restart
    .claim = { $who } was restarted
    .meaning =
        Someone or something stopped the process, and it shut down properly. Clients that retry fail no send. Kafka
        hands each partition to a follower without waiting for it to catch up, so records sent with acks=1 can be lost.
    .detected-by =
        A shutdown hook, a signal line or a controlled shutdown, with no recovery on the next start. It is a warning,
        and a fault only if sends finally failed.
    .remedy =
        If it was planned, make sure that clients retry. Make a RocketMQ master read-only first, if there is another.

restart-why = { $times ->
    [one] It was shut down cleanly.
   *[other] It was shut down cleanly { TIMES($times) }.
    }
restart-unseen-stop = { $times ->
    [one] It started again, and nothing shows how the previous run ended.
   *[other] It started again { TIMES($times) } with nothing to show how the previous run ended.
    }
restart-only-stopped = { $who } was stopped
restart-find-how = If nobody planned it, look in the supervisor's or Kubernetes' events for how it ended.
    .cost = none
restart-find-who = If nobody planned it, find who sent the signal: a deployment, a liveness probe or a node drain.
    .cost = none
no-restart-cut-short = a shutdown began but did not finish
no-restart-unclean = it did not shut down cleanly
no-restart-no-signal = no signal or shutdown was logged before it
no-restart-killed = the host shows that it was killed
