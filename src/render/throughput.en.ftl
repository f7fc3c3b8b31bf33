stats-lead = Throughput by { $by }, { $period } ({ $zone })
stats-empty = These logs have no figures on throughput.
column-stats-name = { $by ->
        [topic] Topic
        [group] Group
       *[broker] Broker
    }
column-from = From
column-written = Written
column-fetched = Fetched
column-messages = Messages
column-mean-rate = Mean/s
column-peak-rate = Peak/s
column-peak-at = Peak at
column-bytes = Bytes
column-trend = Trend
