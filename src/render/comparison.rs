//! `mqdoctor diff`.

use super::document::{Cell, Document, Table, Tone};
use crate::compare::{Comparison, Metric, Side, Status};
use crate::words::{figure, number, p_value};

const MOST_WARNINGS: usize = 8;

pub fn document(comparison: &Comparison) -> Document {
    let mut document = Document::default();
    document.lead(&comparison.summary);
    document.table(metric_table(comparison));
    let unknown = |value: &Option<String>| value.clone().unwrap_or("not logged".into());
    let mut settings = Table::new(["Setting", &comparison.a, &comparison.b]);
    comparison
        .config
        .iter()
        .for_each(|setting| settings.row([setting.key.clone(), unknown(&setting.a), unknown(&setting.b)]));
    document.table(settings);
    let mut warnings = Table::new(["Warning only in", "Times>", "Wording"]);
    for warning in comparison.warnings.iter().take(MOST_WARNINGS) {
        warnings.row([name(comparison, warning.side).into(), number(warning.count), warning.wording.clone()]);
    }
    document.table(warnings);
    document.paragraph(comparison.notes.join(" "));
    document
}

fn name(comparison: &Comparison, side: Side) -> &str {
    if side == Side::A { &comparison.a } else { &comparison.b }
}

pub fn metric_table(comparison: &Comparison) -> Table {
    let mut table = Table::new([
        String::from("Measure"),
        format!("{}>", comparison.a),
        format!("{}>", comparison.b),
        "Difference".into(),
    ]);
    for metric in comparison.metrics.iter().filter(|metric| metric.a.is_some() || metric.b.is_some()) {
        let value = |value: Option<f64>| Cell::from(value.map_or("-".into(), figure));
        table.row([
            format!("{}, {}", metric.label, metric.unit).into(),
            value(metric.a),
            value(metric.b),
            judgement(comparison, metric),
        ]);
    }
    table
}

fn judgement(comparison: &Comparison, metric: &Metric) -> Cell {
    let p = metric.p_adjusted.or(metric.p).map(p_value).unwrap_or_default();
    match (metric.worse, metric.status) {
        (Some(side), _) => Cell { text: format!("{} worse, {p}", name(comparison, side)), tone: Tone::Bad },
        (None, Status::Different) => Cell { text: format!("differs, {p}"), tone: Tone::Doubtful },
        (None, Status::Same) => "none".into(),
        (None, Status::TooLittleData) if metric.name == "gc-max" => "one value, not tested".into(),
        (None, Status::TooLittleData) => "too little data".into(),
    }
}
