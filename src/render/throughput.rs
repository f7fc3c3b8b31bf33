//! `mqdoctor stats`.

use super::document::{Document, Table, cell, figure_column, text_column};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::sql::{By, Flow, Throughput};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const NO_FIGURES: char = '·';

pub fn document(Throughput { by, rows, missing, period, is_one_day, .. }: &Throughput, zone: Phrase) -> Document {
    let mut document = Document::default();
    let subject = Arg::term(format!("{by:?}").to_lowercase());
    document.lead(
        period
            .as_ref()
            .map_or(phrase!("stats-empty"), |period| phrase!("stats-lead", by = subject.clone(), period, zone)),
    );

    let (has_periods, is_of_groups) = (rows.iter().any(|row| row.start.is_some()), *by == By::Group);
    let time = |moment, is_short| cell(at(moment, if is_short { Shown::Minute } else { Shown::DayAndMinute }));
    let columns = [
        Some(text_column(phrase!("column-stats-name", by = subject))),
        has_periods.then(|| text_column(phrase!("column-from"))),
        is_of_groups.then(|| figure_column(phrase!("column-written"))),
        Some(figure_column(if is_of_groups { phrase!("column-fetched") } else { phrase!("column-messages") })),
        Some(figure_column(phrase!("column-mean-rate"))),
        Some(figure_column(phrase!("column-peak-rate"))),
        Some(text_column(phrase!("column-peak-at"))),
        Some(figure_column(phrase!("column-bytes"))),
        (!has_periods).then(|| text_column(phrase!("column-trend"))),
    ];
    let mut table = Table::new(columns.into_iter().flatten());
    for row in rows {
        let is_on_its_day = row.start.map_or(*is_one_day, |start| start.day() == row.peak_at.day());
        let cells = [
            Some(cell(&row.name)),
            row.start.map(|start| time(start, *is_one_day)),
            row.written.map(cell),
            Some(cell(row.messages)),
            Some(cell(row.mean_per_second)),
            Some(cell(row.peak_per_second)),
            Some(time(row.peak_at, is_on_its_day)),
            Some(cell(Arg::Bytes(row.bytes as f64))),
            (!has_periods).then(|| cell(Arg::term(sparkline(row)))),
        ];
        table.row(cells.into_iter().flatten());
    }
    document.table(table);
    document.list(missing);
    document
}

/// From zero to the row's own highest step.
fn sparkline(Flow { trend, .. }: &Flow) -> String {
    let highest = trend.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
    let bar = |rate: f64| BARS[(rate / highest * (BARS.len() - 1) as f64).round() as usize];
    trend.iter().map(|rate| rate.map_or(NO_FIGURES, bar)).collect()
}
