//! Says why a query failed.

use polars::prelude::PolarsError;

use super::tables::{TableColumns, describe};
use crate::phrase::{Arg, Phrase, phrase};

/// Columns whose names SQL keeps for itself.
const KEYWORDS: [&str; 5] = ["end", "group", "offset", "limit", "values"];

/// Where `word` stands by itself.
fn places_of<'a>(sql: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
    let stands_alone =
        move |at: &usize| !sql[..*at].ends_with(is_in_a_word) && !sql[at + word.len()..].starts_with(is_in_a_word);
    sql.match_indices(word).map(|(at, _)| at).filter(stands_alone)
}

/// The keyword stands without quotes after `select`, a comma or a bracket, as only a column can.
fn is_used_as_a_column(sql: &str, keyword: &str) -> bool {
    let sql = sql.to_ascii_lowercase();
    let follows_an_opening =
        |at: usize| ["select", ",", "(", "where", " by"].iter().any(|opening| sql[..at].trim_end().ends_with(opening));
    places_of(&sql, keyword).any(follows_an_opening)
}

/// What went wrong and where, and what there is to choose from.
pub fn complaint(sql: &str, error: &PolarsError) -> Phrase {
    let message = error.to_string();
    let message = message.lines().next().unwrap_or_default();
    let message = message.split("; valid columns").next().unwrap_or(message);
    let mut lines = vec![Arg::from(phrase!("query-failed", message))];
    let culprit = message.split(['"', '\'']).nth(1).filter(|name| !name.is_empty());
    if let Some(word) = KEYWORDS.iter().find(|word| is_used_as_a_column(sql, word)) {
        lines.push(phrase!("query-keyword", word = Arg::term(*word)).into());
    } else if let Some((culprit, at)) = culprit.and_then(|name| Some((name, places_of(sql, name).next()?))) {
        let pointer = " ".repeat(sql[..at].chars().count()) + &"^".repeat(culprit.chars().count());
        lines.extend([sql.replace('\n', " "), pointer].map(|line| Arg::from(format!("  {line}"))));
    }
    let used: Vec<TableColumns> =
        describe().into_iter().filter(|table| places_of(&sql.to_lowercase(), table.table).next().is_some()).collect();
    if used.is_empty() {
        lines.push(phrase!("query-tables").into());
    }
    for TableColumns { table, columns, .. } in used {
        let columns = Arg::commas(columns.into_iter().map(Arg::term));
        lines.push(phrase!("query-columns", table = Arg::term(table), columns).into());
    }
    Phrase::of(Arg::Lines(lines))
}
