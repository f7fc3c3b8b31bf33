//! What one group was due to read and what it read, over a report's window.

use super::series::{COLUMNS, columns};
use crate::cluster::Cluster;
use crate::diagnose::GroupReport;
use crate::phrase::{Phrase, phrase};
use crate::time::{Moment, Span};

/// Markdown has no chart, and gets this many of the minutes.
const MOST_SAMPLES: usize = 8;

/// Rates are in messages a second.
#[derive(Clone)]
pub struct FlowSeries {
    pub group: String,
    pub topic: String,
    /// For each column of a chart.
    pub due: Vec<f64>,
    pub read: Vec<f64>,
    /// Evenly spread minutes, the last among them: each one's end, and its two rates.
    pub samples: Vec<(Moment, f64, f64)>,
}

impl FlowSeries {
    pub fn title(&self) -> Phrase {
        phrase!("flow-of", name = &self.group, topic = &self.topic)
    }
}

pub fn flow_series(cluster: &Cluster, group: &GroupReport, window: Span) -> Option<FlowSeries> {
    let rates = group.rates.as_ref()?;
    let minutes = Vec::from_iter(rates.minutes.iter().filter(|(minute, ..)| window.contains(minute.end)));
    if minutes.is_empty() {
        return None;
    }
    let (mut due, mut read) = (vec![0.0; COLUMNS], vec![0.0; COLUMNS]);
    for (minute, minute_due, minute_read) in &minutes {
        due[columns(window, *minute)].fill(*minute_due);
        read[columns(window, *minute)].fill(*minute_read);
    }
    let spread = minutes.iter().rev().step_by(minutes.len().div_ceil(MOST_SAMPLES)).rev();
    let samples = spread.map(|(minute, due, read)| (cluster.moment(minute.end, true), *due, *read)).collect();
    Some(FlowSeries { group: group.name.clone(), topic: rates.topic.clone(), due, read, samples })
}
