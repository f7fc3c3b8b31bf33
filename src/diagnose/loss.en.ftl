loss-none-seen = No log shows a broker dropping acknowledged messages.
loss-no-broker-log = Only a broker's log can show it, and there is none.
loss-not-covered = It would show in the { $log } of { $hosts }, and the lines here do not cover that time.
