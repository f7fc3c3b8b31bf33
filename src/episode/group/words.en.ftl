group-unread = Of the { COUNT($written, "message") } written to { $topics } in that time, it fetched { $fetched }.
