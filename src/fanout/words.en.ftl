### situation.rs

fanout-needs-producers = the number of producers is unknown. Give --producers, or client logs from their start
fanout-needs-partitions =
    the topic's partitions are unknown. Give --partitions, or the output of kafka-topics --describe
fanout-needs-brokers = the number of brokers is unknown. Give --brokers
fanout-too-few-brokers = --brokers is less than the { COUNT($brokers, "broker") } that the files show
fanout-no-such-topic = --topic { $topic } is not in the files, which show { $names }
fanout-several-topics = the files show several topics ({ $names }). Choose one with --topic
fanout-counted-producers =
    The client logs show { COUNT($producers, "producer") }, whichever topics they write. Give --producers if there are
    others.
fanout-even-spread = Leaders are assumed to be spread evenly over the brokers.
fanout-without-rate = Without --rate, every producer is assumed to write to every leader often enough to stay connected.

### what_if.rs

check-deletable = Topics can be deleted
    .otherwise = the deletion does nothing
check-not-recreated = Nothing recreates it first
    .otherwise = a running producer recreates it with the default partition count
check-data-can-go = Its data may be deleted
    .detail = Every unread record and every group's offsets are lost. Drain it first.
check-producers = Producers tolerate failed sends
    .detail = send() can block for 60 s meanwhile, and errors go to the future or callback, not to a catch block.
check-not-logged = No log gives { $key }. It must be { $safe }, or { $otherwise }.
check-safe = { $key }={ $safe }.
check-unsafe = { $key }={ $value }, so { $otherwise }.
