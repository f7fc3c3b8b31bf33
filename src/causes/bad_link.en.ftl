bad-link-claim = { $who } seems to have a bad network link
bad-link-why =
    { COUNT($attempts, "request") } from { $clients } got no answer in time. It logged a watermark every second, and
    none of its stalls was that long: the requests or their answers were lost on the way.
bad-link-peers = No request to { $hosts } waited that long for an answer.
bad-link-check =
    Look for packet loss between the clients and this host: `ip -s link` and `nstat TcpRetransSegs` on it, `mtr` from a
    client, then the switch port and the overlay network.
    .cost = none
