lines-around = Around { $time } ({ $zone })
lines-key = { "*" } A line that mqdoctor knows. Text that could be private is cut at "…".
no-such-cited-file = no file among these is { $file }{ KNOWN($nearest) ->
        [yes] . The nearest is { $nearest }
       *[no] { "" }
    }
no-such-line = { $file } has no line { $line }
no-lines-near = no log has a line within ten minutes of { $time }{ KNOWN($period) ->
        [yes] . They cover { $period }
       *[no] { "" }
    }
