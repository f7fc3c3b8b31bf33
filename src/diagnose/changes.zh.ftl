change-and-effect = { $time } { $change }。{ $effect }
change-came-first = 异常在此之后开始。
change-altered-the-errors = 没有效果：错误仍在继续，只是变成了 { $errors }。
change-did-not-help = 没有效果：错误仍在继续。
change-and-rates = { $helped ->
    [yes] 有改善，但没有根除
   *[no] 没有效果
    }：之前每天 { $before } 次错误，之后每天 { $after } 次{ KNOWN($errors) ->
   *[yes] ，错误变为 { $errors }。
    [no] 。
    }
change-ended-the-errors = 错误停止了，但卡顿仍在继续。
change-left-the-stalls = 卡顿仍在继续。
change-at-the-end = 异常大约在此时结束。
