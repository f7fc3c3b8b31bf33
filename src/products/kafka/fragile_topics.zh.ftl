risk-fragile-topic =
    只有一个 Broker 离线，Topic { $topic } 就拒绝了写入。除非当时另有副本已经落后，
    否则它的副本数不多于所需的 { $needed } 个，任何一次重启都会使它不可写
kafka-add-a-replica = 用 kafka-reassign-partitions.sh 给 Topic { $topic } 增加一个副本：{ $risk }。
    .cost = 整个 Topic 要复制到一个尚未保存它的 Broker，不加 `--throttle` 则不限速；方案中未列出的副本会被删除
