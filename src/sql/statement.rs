//! What is read off the text of a query, and added to it, before polars runs it.

use std::sync::LazyLock;

use regex::Regex;
use sqlparser::ast::{Expr, Ident, OrderBy, OrderByExpr, OrderByKind, OrderByOptions, Statement};
use sqlparser::dialect::GenericDialect;
use sqlparser::parser::Parser;

/// polars can read files from SQL. Only our own tables are on offer.
pub fn file_function(sql: &str) -> Option<&str> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(read|scan)_(csv|parquet|ipc|json|ndjson)\b"));
    NAME.find(sql).map(|name| name.as_str())
}

/// Only then can its result be larger than its tables. A comma after `from` may be one too.
pub fn has_a_join(sql: &str) -> bool {
    static JOIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bjoin\b|\bfrom\s+\w+(\s+\w+){0,2}\s*,"));
    JOIN.is_match(sql)
}

/// polars gives groups and matches in the order of a random hash. Sorting last by every column gives the same rows each
/// time, under a `LIMIT` too. `None` if there is no need.
pub fn in_a_fixed_order<'a>(sql: &str, columns: impl Iterator<Item = &'a str>) -> Option<String> {
    static HASHING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b(group\s+by|distinct|join|union|except|intersect)\b"));
    let mut statements = Parser::parse_sql(&GenericDialect, sql).ok().filter(|_| HASHING.is_match(sql))?;
    let [Statement::Query(query)] = &mut statements[..] else { return None };
    let unordered = OrderBy { kind: OrderByKind::Expressions(Vec::new()), interpolate: None };
    let OrderByKind::Expressions(keys) = &mut query.order_by.get_or_insert(unordered).kind else { return None };
    keys.extend(columns.map(|name| OrderByExpr {
        expr: Expr::Identifier(Ident::with_quote('"', name)),
        options: OrderByOptions::default(),
        with_fill: None,
    }));
    Some(query.to_string())
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?i-u){text}")).expect("a fixed pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_between_groups_are_broken_before_the_limit() {
        let ordered = |sql| in_a_fixed_order(sql, ["host", "n"].into_iter());
        assert_eq!(
            ordered("select host, count(*) n from events group by host order by n desc limit 3").unwrap(),
            r#"SELECT host, count(*) AS n FROM events GROUP BY host ORDER BY n DESC, "host", "n" LIMIT 3"#
        );
        assert_eq!(ordered("select host, line n from events"), None);
    }
}
