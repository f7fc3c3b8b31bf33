//! Two probe results. The time to force the data out decides: a bad disk can well fill its pages faster.

use super::comparison::{Comparison, SettingDifference};
use super::metric::{Metric, Status, judge, worse_overall};
use crate::diagnose::SCHEMA;
use crate::phrase::{Arg, Phrase, phrase};
use crate::probe::{Measurement, Mode, Run};
use crate::stats::{mann_whitney, mean, median};

/// With fewer runs a side, the rank test cannot reach significance.
const FEWEST_RUNS: usize = 4;

pub fn compare_probes(names: [String; 2], results: &[Measurement; 2]) -> Result<Comparison, Phrase> {
    let [a, b] = &names;
    if results[0].mode != results[1].mode {
        return Err(phrase!("probes-of-different-modes", a, b));
    }
    let metric = |name, label, centre: fn(&[f64]) -> Option<f64>, value: fn(&Run) -> f64| {
        let [a, b] = results.each_ref().map(|result| result.runs.iter().map(value).collect::<Vec<_>>());
        Metric::new(name, label, "ms", [centre(&a), centre(&b)]).tested("mann-whitney", mann_whitney(&a, &b))
    };
    let fill = if results[0].mode == Mode::Live { phrase!("measure-append") } else { phrase!("measure-fill") };
    let mut metrics = [
        metric("force-mean", phrase!("measure-force-mean"), mean, |run| run.force_ms).mattering_from(0.0),
        metric("force-median", phrase!("measure-force-median"), median, |run| run.force_ms),
        metric("fill-mean", fill, mean, |run| run.fill_ms),
        metric("total-mean", phrase!("measure-both"), mean, |run| run.fill_ms + run.force_ms),
    ];
    judge(&mut metrics);
    let sizes_differ = results[0].size_bytes.zip(results[1].size_bytes).is_some_and(|(a, b)| a != b);
    if sizes_differ {
        metrics.iter_mut().for_each(|metric| metric.worse = None);
    }
    let (worse, force) = (worse_overall(&metrics), &metrics[0]);
    let [runs_a, runs_b] = results.each_ref().map(|result| result.runs.len());
    let summary = match (worse, force.a.zip(force.b), force.p) {
        _ if sizes_differ => phrase!("probes-of-different-sizes"),
        (Some(side), Some((of_a, of_b)), Some(p)) if of_a.min(of_b) == 0.0 => {
            phrase!(
                "probes-slower-than-none",
                slow = side.of(&names),
                fast = side.other().of(&names),
                p = Arg::PValue(p)
            )
        }
        (Some(side), Some((of_a, of_b)), Some(p)) => {
            let times = Arg::term(format!("{:.2}", of_a.max(of_b) / of_a.min(of_b)));
            phrase!("probes-slower", slow = side.of(&names), fast = side.other().of(&names), times, p = Arg::PValue(p))
        }
        _ if force.status == Status::Same && runs_a.min(runs_b) >= FEWEST_RUNS => phrase!("probes-alike", a, b),
        _ => phrase!("probes-too-few-runs", a, b, runs = runs_a.min(runs_b)),
    };
    let notes = vec![phrase!("probes-runs", runs_a, runs_b)];
    Ok(Comparison {
        fix: None,
        schema: SCHEMA,
        summary,
        a: a.clone(),
        b: b.clone(),
        worse,
        metrics: metrics.into(),
        config: differences(results),
        warnings: Vec::new(),
        notes,
        names: names.map(Arg::from),
    })
}

fn differences([a, b]: &[Measurement; 2]) -> Vec<SettingDifference> {
    let pairs = a.circumstances().into_iter().zip(b.circumstances());
    let differing = pairs.filter(|(a, b)| a.value.is_some() && b.value.is_some() && a.value != b.value);
    differing.map(|(a, b)| SettingDifference { key: a.key.into(), a: a.value, b: b.value }).collect()
}
