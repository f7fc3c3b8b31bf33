//! SQL over `events`, `minutes`, `topics` and `notices`.

use std::sync::LazyLock;

use polars::prelude::*;
use polars::sql::SQLContext;
use regex::Regex;
use serde::Serialize;
use serde_json::Value;

use super::frames::{NOTICE_COLUMNS, Wording, events, local_millis, notices, time_column, with_names_hidden};
use super::minutes::{self, MINUTE_MEASURES, TOPIC_MEASURES};
use super::order::collect_in_order;
use super::rows::EVENT_COLUMNS;
use crate::diagnose::Diagnosis;
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::Observations;
use crate::time::Instant;

/// polars can read files from SQL. Only our own tables are on offer.
static FILE_FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)\b(read|scan)_(csv|parquet|ipc|json|ndjson)\b"#).expect("a fixed pattern"));

/// The result of a query.
pub struct Rows {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

#[derive(Serialize)]
pub struct TableColumns {
    pub table: &'static str,
    pub about: Phrase,
    pub columns: Vec<&'static str>,
}

pub fn describe() -> [TableColumns; 4] {
    let table = |table, about, columns: &[&[&'static str]]| TableColumns { table, about, columns: columns.concat() };
    [
        table("events", phrase!("table-events"), &[&EVENT_COLUMNS.map(|(name, _)| name)]),
        table("minutes", phrase!("table-minutes"), &[&["host", "minute"], &MINUTE_MEASURES]),
        table("topics", phrase!("table-topics"), &[&["host", "minute", "topic", "group"], &TOPIC_MEASURES]),
        table("notices", phrase!("table-notices"), &[&NOTICE_COLUMNS.map(|(name, _)| name)]),
    ]
}

pub fn query(
    sql: &str,
    observations: &Observations<'_>,
    diagnosis: &Diagnosis,
    wording: Wording<'_>,
) -> Result<Rows, Phrase> {
    if let Some(function) = FILE_FUNCTION.find(sql) {
        return Err(phrase!("query-reads-no-files", function = function.as_str()));
    }
    let words: Vec<String> = sql.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_lowercase).collect();
    let mentions = |name: &str| words.iter().any(|word| word == name);
    run(sql, observations, diagnosis, wording, mentions).map_err(|error| explain(sql, &error, mentions))
}

fn run(
    sql: &str,
    observations: &Observations<'_>,
    diagnosis: &Diagnosis,
    wording: Wording<'_>,
    mentions: impl Fn(&str) -> bool,
) -> PolarsResult<Rows> {
    let in_output_zone = |frame: LazyFrame| -> PolarsResult<LazyFrame> {
        let mut frame = with_names_hidden(frame.collect()?, wording)?;
        let minutes = frame
            .column("minute")?
            .datetime()?
            .physical()
            .iter()
            .map(|at| local_millis(observations.cluster, Instant(at?)))
            .collect();
        frame.with_column(time_column("minute", minutes)?)?;
        Ok(frame.lazy())
    };
    let mut context = SQLContext::new();
    if mentions("events") {
        let selects_all = sql.replace("(*)", "").contains('*') || mentions("columns");
        context.register(
            "events",
            events(observations, wording, |column| selects_all || column == "kind" || mentions(column))?.lazy(),
        );
    }
    if mentions("minutes") {
        context.register("minutes", in_output_zone(minutes::minutes(observations, diagnosis)?)?);
    }
    if mentions("topics") {
        context.register("topics", in_output_zone(minutes::topics(observations)?)?);
    }
    if mentions("notices") {
        context.register("notices", notices(&diagnosis.notices, wording)?.lazy());
    }
    let frame = collect_in_order(context.execute(sql)?)?;
    let cell = |column: &Column, row| column.get(row).map(to_json);
    Ok(Rows {
        columns: frame.get_column_names().iter().map(|name| name.to_string()).collect(),
        rows: (0..frame.height())
            .map(|row| frame.columns().iter().map(|column| cell(column, row)).collect())
            .collect::<PolarsResult<_>>()?,
    })
}

fn to_json(value: AnyValue<'_>) -> Value {
    match value {
        AnyValue::Null => Value::Null,
        AnyValue::Boolean(value) => value.into(),
        AnyValue::List(items) => items.rechunk().iter().map(to_json).collect(),
        value if value.dtype().is_integer() => value.extract::<i64>().into(),
        value if value.dtype().is_float() || value.dtype().is_decimal() => match value.extract::<f64>() {
            Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
            number => number.into(),
        },
        value => value.get_str().map_or_else(|| value.to_string(), str::to_owned).into(),
    }
}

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
fn explain(sql: &str, error: &PolarsError, mentions: impl Fn(&str) -> bool) -> Phrase {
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
    let used: Vec<TableColumns> = describe().into_iter().filter(|table| mentions(table.table)).collect();
    if used.is_empty() {
        lines.push(phrase!("query-tables").into());
    }
    for TableColumns { table, columns, .. } in used {
        let columns = Arg::commas(columns.into_iter().map(Arg::term));
        lines.push(phrase!("query-columns", table = Arg::term(table), columns).into());
    }
    Phrase::of(Arg::Lines(lines))
}
