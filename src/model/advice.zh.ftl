action-order = { $text }{ KNOWN($command) ->
   *[yes] `{ $command }`
    [no] {""}
}
action-terms = { SAME($cost, none) ->
    [yes] {""}
   *[no] 风险：{ $cost }。
}{ KNOWN($undo) ->
   *[yes] 回退：{ $undo }。
    [no] {""}
}
cost-with-a-restart = { SAME($cost, none) ->
    [yes] 需要重启
   *[no] 需要重启；{ $cost }
}
undo-with-a-restart = 改回原配置，再重启一次
undo-by-restarting = 重启该进程
undo-sysctl = 用 `sysctl -w` 改回原值
