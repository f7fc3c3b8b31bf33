fetch-rocketmq-server = ~/logs/rocketmqlogs and /dev/shm/*mq*_gc*
fetch-rocketmq-client = ~/logs/rocketmqlogs/rocketmq_client.log and the application's log

## What follows "No store.log from mq-1, so".

without-store-log = the disk cannot be judged. It is in ~/logs/rocketmqlogs, older parts in otherdays
without-rocketmq-gc-log = a GC pause and a freeze look the same. It is /dev/shm/*mq*_gc*, and is lost on reboot
without-watermark-log = freezes and queueing cannot be seen. It is in ~/logs/rocketmqlogs
without-stats-log = the load of each topic is not known. It is in ~/logs/rocketmqlogs
