failed-start = failed start
    .claim = { $who } failed to start
    .meaning =
        The process began to start and gave up: a port in use, a store that it may not write, a lock held by another
        instance, or bad settings.
    .detected-by =
        In Kafka, a fatal error during start-up. In RocketMQ, `Failed to initialize` or a similar line, a store that
        does not load, or a start that runs its shutdown hook before `boot success`.
    .remedy =
        Fix what the exception under the cited line names, and do not let the supervisor restart it without a delay.

failed-start-why = It failed to start { TIMES($times) }.
failed-start-no-boot-line = It ended before it had logged `boot success`.
failed-start-or-signal = mqdoctor found no error that says why, so it may also have been stopped while it started.
failed-start-succeeded = A start succeeded at { $time }.
failed-start-none-since = No log shows a start succeeding after that.
failed-start-read-the-output = No cited line has the error. Read what it printed (nohup.out, `journalctl -u`,
    `kubectl logs --previous`), and its other logs of that time, such as RocketMQ's store.log.
    .cost = none
failed-start-back-off = Make the supervisor wait longer and alert after a few failed starts.
    .cost = none
failed-start-fix = Fix `{ $exception }`, and start it again.
    .cost = none
failed-start-find-why = It has started since. Find what caused `{ $exception }`, so that the next start does not meet it.
    .cost = none
