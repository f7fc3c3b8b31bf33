rival-is-an-effect = its signs came only during these stalls, which explain them
rival-small-part = it explains only { $part } of these { $total }
rival-large-part = it explains { $part } of these { $total }
