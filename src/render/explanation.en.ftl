heading-reference = Causes and errors
heading-causes = Causes
heading-client-errors = Client errors
field-means = Means
field-detected-by = Detected by
field-looks-like = Looks like
field-caused-by = Caused by
field-what-to-do = What to do
explain-busy = The tag in square brackets before those words says which of these it is.
explain-reference =
    This page is the output of `mqdoctor explain --format markdown`. Causes are listed in the order in which they are
    tried.
heading-entry = { $id }: { $rating }
field-logged-by = Logged by
field-versions = Versions
entry-in-brief = { $id }: { $gist }
explain-event = Give the whole log directory to `mqdoctor diagnose`, which reads this line beside the others.
explain-mentions = Those words are in { COUNT($entries, "known message") }.
explain-by-id = For more, give `mqdoctor explain` one of these ids, or the whole line.
explain-knows-nothing = that is no cause, error or message that mqdoctor knows. { KNOWN($nearest) ->
        [yes] Did you mean { $nearest }?
       *[no] Try the whole line with its stack trace, or give the log to `mqdoctor diagnose`
    }
