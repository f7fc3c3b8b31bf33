change-and-effect = { $time } { $change }. { $effect }
change-came-first = The trouble began after it.
change-altered-the-errors = It did not help: errors continued, now as { $errors }.
change-did-not-help = It did not help: errors continued.
change-and-rates = { $helped ->
    [yes] It helped, but did not end it
   *[no] It did not help
    }: errors per day went from { $before } to { $after }{ KNOWN($errors) ->
   *[yes] , now as { $errors }.
    [no] {"."}
    }
change-ended-the-errors = The errors stopped, but the stalls continued.
change-left-the-stalls = The stalls continued.
change-at-the-end = The trouble ended at about that time.
