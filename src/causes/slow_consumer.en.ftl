slow-consumer = slow consumer
    .claim = { $who } had a consumer that polled too slowly
    .meaning =
        A group reads less than is written, so its backlog grows. In Kafka, a member that takes longer than
        max.poll.interval.ms over one batch also leaves its group, and the batch is processed again. The brokers are
        healthy.
    .detected-by =
        RocketMQ: two minutes in which a group reads less than its usual share of what is written, while its buffers or
        batches are full or its listener has slowed; or POP messages that outlast their invisible time. Kafka: `poll
        timeout has expired`, from the consumer or its coordinator. A backlog that is shrinking is no fault.
    .remedy = Speed the listener up, or add threads or instances. In Kafka, take fewer records at a time.

slow-consumer-why = It exceeded { KNOWN($limit) ->
   *[yes] its poll interval of { $limit } ms
    [no] its poll interval
} { TIMES($times) }, and left { KNOWN($group) ->
   *[yes] group { $group }
    [no] its group
} each time.
