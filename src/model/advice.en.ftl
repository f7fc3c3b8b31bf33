action-order = { $text }{ KNOWN($command) ->
   *[yes] {" "}`{ $command }`
    [no] {""}
}
action-terms = { SAME($cost, none) ->
    [yes] {""}
   *[no] Risk: { $cost }.
}{ KNOWN($undo) ->
   *[yes] {" "}To undo it: { $undo }.
    [no] {""}
}
cost-with-a-restart = { SAME($cost, none) ->
    [yes] a restart
   *[no] a restart; { $cost }
}
undo-with-a-restart = the old setting, and another restart
undo-by-restarting = restart it
undo-sysctl = `sysctl -w` with the old value
