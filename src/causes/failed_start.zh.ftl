failed-start = 启动失败
    .claim = { $who } 启动失败
    .meaning = 进程开始启动后又放弃了：端口被占用、存储目录没有写权限、锁被另一个实例持有，或配置有误。
    .detected-by =
        Kafka：启动期间出现致命错误。RocketMQ：出现 `Failed to initialize` 之类的日志、存储加载失败，
        或在 `boot success` 之前就执行了关闭钩子。
    .remedy = 按所引日志行下方的异常修复问题，并避免进程管理器不停地反复拉起它。

failed-start-why = 启动失败 { $times } 次。
failed-start-no-boot-line = 还没输出 `boot success` 就结束了。
failed-start-or-signal = mqdoctor 没有找到说明原因的错误，所以也可能是在启动过程中被停止的。
failed-start-succeeded = { $time } 有一次启动成功。
failed-start-none-since = 没有日志显示此后启动成功过。
failed-start-read-the-output = 引用的日志行里没有具体报错。请查看它的输出（nohup.out、`journalctl -u`、`kubectl logs --previous`）以及当时的其他日志，例如 RocketMQ 的 store.log。
    .cost = 无
failed-start-back-off = 让进程管理器在几次启动失败后退避并告警。
    .cost = 无
failed-start-fix = 解决 `{ $exception }`，然后重新启动。
    .cost = 无
failed-start-find-why = 它此后已启动成功。查明 `{ $exception }` 的原因，避免下次启动再遇到。
    .cost = 无
