group-backlog = At the end, the backlog was about { COUNT($messages, "message") }.
group-backlog-so-far = At the last count, the backlog was about { COUNT($messages, "message") }.
group-caught-up = It has caught up since.
group-listed = The listing shows a backlog of { COUNT($messages, "message") }.
