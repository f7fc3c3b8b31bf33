mismatched-subscriptions = mismatched subscriptions
    .claim = { $who } had members with different subscriptions
    .meaning =
        A broker keeps one subscription for a group, and each member's heartbeat replaces it. With different topics, the
        queues given to a member that did not ask for them go unread. With different tags, messages are skipped
        permanently.
    .detected-by =
        A broker drops the same topic from the group at heartbeat after heartbeat, or the group's filter changes and
        changes back. A deployment that ends it within ten minutes is no fault.
    .remedy =
        Give each distinct subscription a group of its own. A new group has no offsets, so it may read messages twice or
        skip some.

mismatch-topics-gist = disagree on { $topics }
mismatch-topics-why =
    The brokers dropped { $topics } from its subscription { TIMES($times) } in { $length }: some members ask for that, and
    others do not. The queues that are given to the others go unread.
mismatch-filters-gist = disagree on tags { $filters }
mismatch-filters-why =
    Its filter on { $topics } went back and forth between { $filters }. The broker applies one filter for all members,
    so messages that do not match are skipped permanently.
mismatch-members = Its members then were { $clients }.
