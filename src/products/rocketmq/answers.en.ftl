happened-becomes-master = became master
happened-becomes-slave = became slave
happened-commit-log-deletion = { COUNT($count, "commit log deletion") }
rocketmq-collateral = a client that waits for one broker has no time left for its retries on the others
rocketmq-stray-slave =
    The slave { $slave } has brokerName={ $its_name }, and so does not follow { $host }, which has { $name }.
rocketmq-unrouted-address = { $host } has brokerIP1={ $address }, which clients on other hosts usually cannot reach.
rocketmq-small-pool = { $host } has transientStorePoolSize={ $size }. With no free buffer it refuses every send; the default is 5.
rocketmq-effect-read-only =
    That stops writes to the broker. It refuses ordered topics at once, and clients stop sending to it at their next
    refresh of routes.
rocketmq-effect-empty-pool = The pool's buffers are only made at a start, so on a running broker no send finds one.
