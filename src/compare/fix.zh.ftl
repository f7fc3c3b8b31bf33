fix-absence = { KNOWN($later) ->
   *[yes] 该故障（{ $cause }）在 { $later } 的日志（共 { $quiet }）中没有出现
    [no] 该故障（{ $cause }）在此后的 { $quiet } 内没有再出现
}
fix-fixed = 已经修复。{ $absence }，当前每秒写入 { $after } 次，故障时为 { $before } 次。
fix-not-fixed = 尚未修复。该故障（{ $cause }）{ KNOWN($later) ->
   *[yes] 在 { $later } 上同样出现。
    [no] 在该时间之后仍然出现。
}
fix-too-early = 现在下结论还太早。{ $absence }。请在相同负载下再等 { $wait }，然后重新对比。
fix-lighter-load =
    现在下结论还太早。{ $absence }，但负载较轻：每秒写入 { $after } 次，故障时为 { $before } 次。
    还需要在那样的负载下观察 { $wait }。
fix-load-unknown = { $absence }，时间已经足够长。这些日志中没有负载数据：如果负载相当，则已经修复。
fix-new-fault = 现在出现了新的故障：{ $cause }。
