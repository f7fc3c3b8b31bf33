fix-absence = The fault ({ $cause }) has not appeared{ KNOWN($later) ->
   *[yes] {" "}on { $later } in its { $quiet } of logs
    [no] {" "}in the { $quiet } since
}
fix-fixed = It is fixed. { $absence }, at { $after } puts/s against { $before } when it failed.
fix-not-fixed = It is not fixed. The fault ({ $cause }) appears { KNOWN($later) ->
   *[yes] on { $later } too.
    [no] after that time too.
}
fix-too-early = It is too early to tell. { $absence }. Wait { $wait } more at the same load, and compare again.
fix-lighter-load =
    It is too early to tell. { $absence }, but the load was lighter: { $after } puts/s against { $before } when it failed.
    It needs { $wait } more at that load.
fix-load-unknown = { $absence }, which is long enough. These logs do not show the load: if it was similar, it is fixed.
fix-new-fault = There is a new fault now: { $cause }.
