coordinator-loss = coordinator loss
    .claim = { $who } was unreachable from the brokers
    .meaning =
        Most brokers lost ZooKeeper, the KRaft controllers or the name servers at once. They go on serving, but nothing
        can fail over, and when ZooKeeper returns every session has expired and the leaders change.
    .detected-by =
        More than half of the brokers, and at least two, get timeouts from it at the same time. One broker alone is that
        broker's problem.
    .remedy = Look at the coordinator and its network, and leave the brokers running.

coordinator-loss-why = { $brokers } lost it at the same time. Their timeouts came over a period of { $length }.
coordinator-loss-check =
    Check this host and its network. Do not restart brokers while it is down: they keep serving, but could not rejoin.
    .cost = none
coordinator-loss-run-three = Run three coordinators, on separate hosts and with disks of their own.
    .cost = more machines; two empty voters that are added at once can win an election against the one that has the data
