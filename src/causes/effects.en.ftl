effect-lock-held = { COUNT($puts, "put") } held the lock for { $lengths }, blocking all writers.
effect-jvm-stops =
    The { COUNT($stops, "JVM stop") } of up to { $longest } did not cause this: the JVM was waiting for the stalled put,
    not doing GC.
effect-old-session = Its first start failed because the dead process's session still held its id. That clears by itself.
it-halted = It halted.
it-ended = The process then ended without a shutdown.
it-was-stopped = It was then shut down cleanly.
starts-failed-too = It also failed to start { TIMES($times) }.
effect-expelled = { $times ->
    [one] The cluster dropped it, and did not hear from it for about { $longest }.
   *[other] The cluster dropped it { TIMES($times) }, for up to about { $longest }.
}
