network-partition = network partition
    .claim = { $who } was cut off from the network
    .meaning =
        The broker kept running, but its packets did not reach its peers or its coordinator. From outside this looks
        exactly like a freeze.
    .detected-by =
        Only its own log tells: it keeps logging timeouts, without delay and for every peer, while the others lose only
        it. A RocketMQ broker fails to register while sends to it go unanswered. If only some packets are lost, sends to
        it time out again and again while its watermarks and puts are on time.
    .remedy = Look at that host's link, switch port, firewall rules and overlay network.

network-partition-why =
    It kept running and logged { COUNT($timeouts, "timeout") } on requests to the rest of the cluster.
network-partition-unanswered = Sends to it got no answer for { $length } around that time.
network-partition-check =
    Check that host's network at that time: link flaps in `dmesg`, `ip -s link`, conntrack, firewall and overlay
    changes.
    .cost = none
network-partition-redundant-links = Give brokers redundant links, and spread the replicas of each partition over racks.
    .cost = more network hardware; each replica that moves is copied in full
no-partition-no-timeouts = a broker that is cut off keeps logging timeouts, and it logged none until it resumed

maybe-partition = it logged { COUNT($timeouts, "timeout") } on requests to the rest of the cluster in that time
