kafka-describe-topic =
    Confirm with `{ $topics } --describe --topic { $topic }`. Then correct the name
    in the application, or create the topic.
    .cost = a topic created under a misspelt name hides the mistake
kafka-try-login =
    Confirm with `kafka-broker-api-versions.sh --bootstrap-server { $address } --command-config FILE`, with the
    application's security settings in FILE. Then correct the user, password or mechanism there.
    .cost = the application has to be restarted
kafka-list-acls =
    As an administrator, confirm with
    `{ $acls } --command-config FILE --list --topic { $topic } --resource-pattern-type match`. If it should have access,
    add the ACL.
    .cost = where access is open because there is no ACL, the first one locks everyone else out
kafka-match-listener =
    `openssl s_client -connect { $address }` shows whether that port speaks TLS, and its certificate. Give the client
    the listener's security.protocol, sasl.mechanism and trust store.
    .cost = the application has to be restarted
kafka-check-bootstrap =
    From the application's host, confirm with `kafka-broker-api-versions.sh --bootstrap-server { $address }`. Compare
    its bootstrap.servers with the brokers' listeners.
    .cost = none
kafka-check-advertised =
    From the application's host, confirm with `kafka-broker-api-versions.sh --bootstrap-server { $server }`, which prints
    the addresses that the brokers give out. Correct advertised.listeners for this listener.
    .cost = that broker has to be restarted
kafka-check-size =
    See max.message.bytes in `{ $configs } --describe{ $lists_defaults ->
       *[yes] {" "}--all
        [no] {""}
    } --entity-type topics
    --entity-name { $topic }`. Send less, or raise it together with the producer's max.request.size.
    .cost = larger records take more memory in brokers and consumers
kafka-list-quotas =
    List the quotas with `{ $configs } --describe --entity-type clients`, then for
    `users`, then for both. The producer's metric produce-throttle-time-avg proves that one is hit. Then send less, or
    raise it.
    .cost = a higher quota leaves less for the other clients
kafka-count-replicas =
    Compare Replicas, Isr and min.insync.replicas in `{ $topics } --describe --topic
    { $topic }`. Bring back a replica that is out of sync. If all are in sync, add one, or lower the topic's
    min.insync.replicas.
    .cost = a new replica copies the whole partition; with a lower value, one broker's failure can lose acknowledged records
