heading-notices = Also logged
heading-notice = { $hosts }: { $rating } message, { TIMES($count) }{ KNOWN($period) ->
   *[yes] {" "}on { $period }
    [no] {""}
}
field-harmless-if = Harmless if
field-check = Check
field-risk = Risk
rating = { $rating ->
    [serious] serious
    [notable] notable
    [routine] routine
   *[unknown] unknown
}
notice-in-brief = { $hosts }, { TIMES($count) }{ $with_incident ->
   *[yes] , in the incident.
    [no] {"."}
}
wordings-of-rating = { $wordings } { $rating }
other-notices =
    Other messages: { COUNT($records, "line") }, of { $ratings } { NOUN($wordings, "kind") } (--format json lists them).
