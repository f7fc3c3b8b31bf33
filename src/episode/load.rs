//! A broker's traffic during some period, against what was usual just before it.

use crate::cluster::Process;
use crate::model::{Minute, Note};
use crate::products::{minutes, notes};
use crate::stats::{maximum, median};
use crate::time::{HOUR, MINUTE, Millis, SECOND, Span};

/// How far back the usual load is measured. Load follows the time of day, so this is the last hour, not the week.
const BASELINE: Millis = HOUR;
/// A minute's figure is printed up to this long after the traffic that it counts.
pub const REPORTING_DELAY: Millis = MINUTE + 10 * SECOND;

/// Rates are per second. A figure is `None` if no line gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub usual: Rates,
    pub median: Rates,
    pub peak: Rates,
}

impl Load {
    /// From stats.log or, failing that, from store.log's STORETPS.
    pub fn of(process: &Process, span: Span) -> Self {
        if !process.program.times_its_store {
            return Self::default();
        }
        let reach = span.pad(BASELINE, REPORTING_DELAY);
        let counted = minutes(process, reach).filter(|minute| minute.puts.is_some());
        let mut readings = Vec::from_iter(counted.map(|minute| (minute.end, Rates::of(minute))));
        if readings.is_empty() {
            readings.extend(notes(process, reach).filter_map(|(note, line)| {
                let Note::PutRate { per_second } = note else { return None };
                Some((line.end(), Rates { puts: Some(f64::from(per_second)), ..Rates::default() }))
            }));
        }
        let (mut before, mut during) = (Vec::new(), Vec::new());
        for (end, rates) in readings {
            if end > span.start {
                during.push(rates);
            } else if rates.puts > Some(0.0) {
                // Before the first client joins, and on a slave, every figure is zero.
                before.push(rates);
            }
        }
        let peak = Rates::over(&during, |values| maximum(values.iter().copied()));
        Self { usual: Rates::over(&before, median), median: Rates::over(&during, median), peak }
    }

    /// The usual and the peak value of a rate, if the peak is at least `times` the usual.
    pub fn rise(&self, rate: fn(Rates) -> Option<f64>, times: f64) -> Option<(f64, f64)> {
        rate(self.usual).zip(rate(self.peak)).filter(|(usual, peak)| *peak >= times * usual)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    pub puts: Option<f64>,
    pub message_bytes: Option<f64>,
    pub read_bytes: Option<f64>,
}

impl Rates {
    fn of(minute: Minute) -> Self {
        let read_bytes = Some(minute.per_second(minute.get_bytes));
        Self { puts: minute.puts_per_second(), message_bytes: minute.message_bytes(), read_bytes }
    }

    fn over(minutes: &[Self], summary: fn(&[f64]) -> Option<f64>) -> Self {
        let of = |rate: fn(&Self) -> Option<f64>| summary(&minutes.iter().filter_map(rate).collect::<Vec<_>>());
        Self {
            puts: of(|rates| rates.puts),
            message_bytes: of(|rates| rates.message_bytes),
            read_bytes: of(|rates| rates.read_bytes),
        }
    }
}
