fetch-kafka-server = server.log、controller.log 和 GC 日志
fetch-kafka-client = 应用日志

without-kafka-gc-log = 无法区分 GC 与进程冻结。该文件是 kafkaServer-gc.log，与 server.log 在同一目录。Strimzi 要开启 gcLoggingEnabled，Bitnami 要在 KAFKA_OPTS 中加上 -Xlog:gc
