//! `mqdoctor diff`.

use super::document::{Cell, Document, Table, Tone, cell, figure_column, measured, text_column};
use crate::compare::{Comparison, Metric, Status};
use crate::phrase::{Arg, Phrase, phrase};

const MOST_WARNINGS: usize = 8;

pub fn document(comparison: &Comparison) -> Document {
    let mut document = Document::default();
    document.lead(&comparison.summary);
    let known =
        comparison.metrics.iter().filter(|metric| [metric.a, metric.b].iter().flatten().any(|value| *value != 0.0));
    document.table(metric_table(comparison, known));

    let value = |value: &Option<Phrase>| cell(value.clone().unwrap_or(phrase!("not-logged")));
    let mut settings = Table::new(
        [text_column(phrase!("column-setting"))].into_iter().chain(comparison.names.clone().map(text_column)),
    );
    for setting in &comparison.config {
        settings.row([cell(Arg::term(setting.key.clone())), value(&setting.a), value(&setting.b)]);
    }
    document.table(settings);

    let mut warnings = Table::new([
        text_column(phrase!("column-only-in")),
        figure_column(phrase!("column-times")),
        text_column(phrase!("column-wording")),
    ]);
    for warning in comparison.warnings.iter().take(MOST_WARNINGS) {
        warnings.row([cell(comparison.name(warning.side)), cell(warning.count), cell(&warning.wording)]);
    }
    document.table(warnings);
    document.paragraph(&comparison.notes);
    document
}

pub fn metric_table<'a>(comparison: &Comparison, metrics: impl IntoIterator<Item = &'a Metric>) -> Table {
    let [a, b] = comparison.names.clone().map(figure_column);
    let mut table =
        Table::new([text_column(phrase!("column-measure")), a, b, text_column(phrase!("column-difference"))]);
    for metric in metrics {
        table.row([
            cell(metric.label.attribute("heading")),
            measured(metric.a),
            measured(metric.b),
            judgement(comparison, metric),
        ]);
    }
    table
}

fn judgement(comparison: &Comparison, metric: &Metric) -> Cell {
    let p = metric.p_adjusted.or(metric.p).map(Arg::PValue);
    match (metric.worse, metric.status) {
        (Some(side), _) => cell(phrase!("difference-worse", side = comparison.name(side), p)).toned(Tone::Bad),
        (None, Status::Different) => cell(phrase!("difference-real", p)).toned(Tone::Doubtful),
        (None, Status::Same) => cell(phrase!("difference-none")),
        (None, Status::TooLittleData) if metric.is_one_value => cell(phrase!("difference-untested")),
        (None, Status::TooLittleData) => cell(phrase!("difference-too-little-data")),
    }
}
