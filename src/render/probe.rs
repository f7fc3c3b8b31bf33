//! `mqdoctor probe`.

use super::document::{Document, Table, lines};
use crate::probe::{Measurement, Mode, Run};
use crate::stats::{mean, quantile};
use crate::words::{count, figure, number};

/// The broker's own limits, and what it does at each.
const LIMITS: [(f64, &str); 3] =
    [(200.0, "sheds queued sends"), (500.0, "logs the flush or put"), (1000.0, "rejects new sends")];

pub fn document(result: &Measurement) -> Document {
    let values = |value: fn(&Run) -> f64| result.runs.iter().map(value).collect::<Vec<_>>();
    let (fills, forces) = (values(|run| run.fill_ms), values(|run| run.force_ms));
    let millis = |value: Option<f64>| value.map_or("-".into(), figure);
    let (median, worst) = (millis(quantile(&forces, 0.5)), millis(quantile(&forces, 1.0)));
    let mut document = Document::default();
    let titles = match result.mode {
        Mode::Fill => {
            document.lead(format!(
                "Forcing the file to disk took {median} ms at the median and {worst} ms at worst, in {}.",
                count(forces.len(), "run")
            ));
            let mut runs = Table::new(["Run>", "Fill, ms>", "Force, ms>"]);
            result
                .runs
                .iter()
                .enumerate()
                .for_each(|(index, run)| runs.row([number(index + 1), figure(run.fill_ms), figure(run.force_ms)]));
            document.table(runs);
            ["Fill", "Force"]
        }
        Mode::Live => {
            let stall = millis(quantile(&fills, 1.0));
            document.lead(format!(
                "{} took {median} ms at the median and {worst} ms at worst. The longest append took {stall} ms.",
                count(forces.len(), "flush")
            ));
            let mut limits = Table::new([
                "Limit, ms>",
                "Flushes over>",
                "Intervals with an append over>",
                "Where an append is, the broker",
            ]);
            let over = |values: &[f64], limit: f64| number(values.iter().filter(|value| **value >= limit).count());
            LIMITS.into_iter().for_each(|(limit, effect)| {
                limits.row([figure(limit), over(&forces, limit), over(&fills, limit), effect.into()])
            });
            document.table(limits);
            ["Longest append", "Flush"]
        }
    };
    let mut spread = Table::new(["Milliseconds", "Min>", "Median>", "Mean>", "p90>", "p99>", "Max>"]);
    for (title, values) in titles.into_iter().zip([&fills, &forces]) {
        let figures = [
            quantile(values, 0.0),
            quantile(values, 0.5),
            mean(values),
            quantile(values, 0.9),
            quantile(values, 0.99),
            quantile(values, 1.0),
        ];
        spread.row([title.to_owned()].into_iter().chain(figures.map(millis)));
    }
    document.table(spread);
    document.fields(result.setup().map(|(name, value)| (name, lines(value))));
    document.paragraph("A disk is only slow next to another. Save this with `-o FILE.json`, do the same on a healthy host, and `mqdoctor diff` the two.");
    document
}
