rocketmq-topic-route =
    Confirm with `mqadmin topicRoute -n { $server } -t { $topic }`. Then correct the name in the application, or, only if
    there is no route, create the topic with `mqadmin updateTopic -n { $server } -c { $cluster } -t { $topic }`.
    .cost = a topic created under a misspelt name hides the mistake, and one that exists would be reset to 8 queues
rocketmq-check-plain-acl =
    Compare the application's access key with its account in conf/plain_acl.yml, on every broker. Correct the
    application's keys, or that account's topicPerms if it should have access.
    .cost = the application has to be restarted for new keys; the brokers read the file again by themselves
rocketmq-list-acls =
    As an administrator, confirm with `mqadmin listAcl -n { $server } -c { $cluster }`, or before 5.3 in
    conf/plain_acl.yml. Correct the application's keys, or grant the right if it should have access.
    .cost = the application has to be restarted for new keys
rocketmq-match-tls =
    Compare tls.server.mode on the broker's command line with the client's useTLS, and make the client agree. If it is
    not set, the broker takes both: then check the certificates and the port.
    .cost = the application has to be restarted
rocketmq-check-name-server =
    From the application's host, confirm with `mqadmin clusterList -n { $server }`, and compare that address with the
    application's namesrvAddr or NAMESRV_ADDR.
    .cost = none
rocketmq-check-broker-ip =
    `mqadmin clusterList -n { $server }` shows the address that the broker gives out. Try it from the application's host,
    and set brokerIP1 to one that its clients can reach.
    .cost = that broker has to be restarted
rocketmq-check-size =
    See maxMessageSize in `mqadmin getBrokerConfig -n { $server } -c { $cluster }`. Send less, or raise it both in every
    broker.conf and in the producer. A request over 16 MiB is still refused.
    .cost =
        the brokers have to be restarted, as some buffers keep the old size; a large put holds the lock that all writers
        need for longer
rocketmq-check-flow-limit =
    If these are timed messages, too many are due at once: see timerCongestNumEachSlot in `mqadmin getBrokerConfig -n
    { $server } -c { $cluster }`, and spread their delivery times. A hosted service has quotas of its own.
    .cost = they arrive later
rocketmq-count-slaves =
    `mqadmin clusterList -n { $server }` shows whether this master has a slave. Start one, or make it an ASYNC_MASTER.
    .cost = an asynchronous master acknowledges messages that only it holds, and loses them if it fails
