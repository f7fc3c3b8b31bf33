samples-without-times = its samples have no times, so they cannot be matched with the logs. Run iostat or vmstat with -t
