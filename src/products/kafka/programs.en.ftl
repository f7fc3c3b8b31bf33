fetch-kafka-server = server.log, controller.log and the GC log
fetch-kafka-client = the application's log

## What follows "No GC log from kafka-1, so".

without-kafka-gc-log =
    a GC pause and a freeze look the same. It is kafkaServer-gc.log, beside server.log. Strimzi needs gcLoggingEnabled
    for it, and Bitnami -Xlog:gc in KAFKA_OPTS
