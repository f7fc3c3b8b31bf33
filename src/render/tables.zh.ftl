no-rows = 没有结果。
table-heading = { $table }：{ $about }
empty-columns-left-out = 已省略 { $columns } 个空列。
