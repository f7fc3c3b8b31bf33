//! How two brokers, two periods or two disks differ, and whether it is more than noise.

mod brokers;
mod measures;
mod probes;

use schemars::JsonSchema;
use serde::Serialize;

pub use brokers::{Subject, brokers};
pub use probes::probes;

use crate::stats::holm;

/// After correction, the usual level.
const SIGNIFICANT: f64 = 0.05;
/// With enough data any difference is significant; a smaller one than this is not worth acting on.
const WORTHWHILE_RATIO: f64 = 1.5;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Comparison {
    pub schema: u32,
    pub summary: String,
    pub a: String,
    pub b: String,
    pub worse: Option<Side>,
    pub metrics: Vec<Metric>,
    /// The settings that differ at the end, but for those that have to.
    pub config: Vec<SettingDifference>,
    /// Wordings of WARN and ERROR lines that only one side logs.
    pub warnings: Vec<OneSidedWarning>,
    /// What the comparison rests on, and reasons to doubt it.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    A,
    B,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Different,
    Same,
    TooLittleData,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Metric {
    pub name: &'static str,
    pub unit: &'static str,
    pub a: Option<f64>,
    pub b: Option<f64>,
    /// a / b.
    pub ratio: Option<f64>,
    pub status: Status,
    pub test: Option<&'static str>,
    pub p: Option<f64>,
    /// By Holm's method, over the metrics that can make a side worse.
    pub p_adjusted: Option<f64>,
    pub worse: Option<Side>,
    #[serde(skip)]
    pub label: &'static str,
    /// A side is only worse from this value on. `None` for context, which never makes one worse.
    #[serde(skip)]
    matters_from: Option<f64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SettingDifference {
    pub key: String,
    pub a: Option<String>,
    pub b: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct OneSidedWarning {
    pub side: Side,
    pub wording: String,
    pub count: usize,
}

impl Metric {
    fn new(name: &'static str, label: &'static str, unit: &'static str, [a, b]: [Option<f64>; 2]) -> Self {
        let ratio = a.zip(b).map(|(a, b)| a / b).filter(|ratio| ratio.is_finite());
        Self {
            name,
            unit,
            a,
            b,
            ratio,
            status: Status::TooLittleData,
            test: None,
            p: None,
            p_adjusted: None,
            worse: None,
            label,
            matters_from: None,
        }
    }

    fn tested(self, test: &'static str, p: Option<f64>) -> Self {
        Self { test: p.map(|_| test), p, ..self }
    }

    fn mattering_from(self, value: f64) -> Self {
        Self { matters_from: Some(value), ..self }
    }

    pub fn is_context(&self) -> bool {
        self.matters_from.is_none()
    }
}

/// Sets each metric's status, correcting the primary ones for being several.
fn judge(metrics: &mut [Metric]) {
    let is_primary = |metric: &Metric| metric.matters_from.is_some() && metric.p.is_some();
    let adjusted =
        holm(&metrics.iter().filter(|metric| is_primary(metric)).filter_map(|metric| metric.p).collect::<Vec<_>>());
    metrics
        .iter_mut()
        .filter(|metric| is_primary(metric))
        .zip(adjusted)
        .for_each(|(metric, p)| metric.p_adjusted = Some(p));
    for metric in metrics {
        let Some((a, b)) = metric.a.zip(metric.b) else { continue };
        let is_large = a.max(b) > 0.0 && a.max(b) >= WORTHWHILE_RATIO * a.min(b);
        let is_significant = metric.p_adjusted.or(metric.p).is_some_and(|p| p < SIGNIFICANT);
        metric.status = match (is_large, is_significant) {
            (true, true) => Status::Different,
            (true, false) => Status::TooLittleData,
            (false, _) => Status::Same,
        };
        let matters = metric.status == Status::Different && metric.matters_from.is_some_and(|least| a.max(b) >= least);
        metric.worse = matters.then_some(if a > b { Side::A } else { Side::B });
    }
}

/// The side that is worse in some metric and better in none.
fn worse_overall(metrics: &[Metric]) -> Option<Side> {
    let mut sides = metrics.iter().filter_map(|metric| metric.worse);
    sides.next().filter(|first| sides.all(|side| side == *first))
}
