no-rows = No rows.
table-heading = { $table }: { $about }
empty-columns-left-out = { COUNT($columns, "empty column") } left out.
