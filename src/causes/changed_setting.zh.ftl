changed-setting = 配置变更
    .claim = { $who } 在配置变更后出现发送失败
    .meaning = 运行中的 Broker 被改了配置，随后开始拒绝发送请求。
    .detected-by = 其他原因解释不了的错误，在其指向的 Broker 记录配置变更后 35 s 内开始出现。
    .remedy = 除非本意就是拒绝写入，否则回滚该配置。

changed-setting-claim = { $who } 在 { $key } 变更后出现发送失败
changed-setting-why = { $time } 的变更之后随即出现发送错误，共 { $attempts } 次：{ $change }。
read-only-check = 确认这次禁写是否有意为之，以及现在是否仍有必要。
    .cost = 无
read-only-why = 它被禁写了 { $length }。期间，只在它上面有队列的 Topic 都会发送失败；是否存在这样的 Topic，要看客户端日志。
read-only-claim = { $who } 被设为禁写
changed-setting-undone = { $time } 再次修改该配置后，失败停止。
changed-setting-undo = 除非本意就是拒绝写入，否则把它改回原值。
    .cost = 失去这次变更想要的效果
