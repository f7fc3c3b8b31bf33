loss-none-seen = No log shows a broker dropping acknowledged messages.
loss-resend =
    Compare what the applications sent to { $topics } in the minute around { $time } with what the consumers got, and
    resend what is missing. No broker has it any more.
    .cost = resent records come out of order, and any that did arrive come twice
loss-no-broker-log = Only a broker's log can show it, and there is none.
loss-not-covered = It would show in the { $log } of { $hosts }, and the lines here do not cover that time.
