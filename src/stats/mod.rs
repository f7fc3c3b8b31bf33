//! Statistics, as pure functions.

mod shift;
mod significance;

use std::collections::BTreeMap;

pub use shift::shift_test;
pub use significance::{binomial_test, holm, mann_whitney, permutation_test, poisson_at_least};

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The `share` quantile, interpolated between the two nearest values.
pub fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let position = share * values.len().checked_sub(1)? as f64;
    let mut values = values.to_vec();
    let (_, &mut below, larger) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = larger.iter().copied().reduce(f64::min).filter(|_| position.fract() > 0.0).unwrap_or(below);
    Some(below + (above - below) * position.fract())
}

pub fn median(values: &[f64]) -> Option<f64> {
    quantile(values, 0.5)
}

/// Nine in ten, or more.
pub fn is_nearly_all(part: usize, whole: usize) -> bool {
    10 * part >= 9 * whole
}

pub fn maximum(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    values.into_iter().reduce(f64::max)
}

/// Of equally common values, the least.
pub fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

/// The usual level for a p-value.
pub const SIGNIFICANT: f64 = 0.05;

/// Enough to tell which of a hundred shifts of a clock fits best.
const LARGEST_SAMPLE: usize = 2000;

/// All of them, or some at even distances if they are many.
pub fn even_sample<T>(all: &[T]) -> impl Iterator<Item = &T> + Clone {
    all.iter().step_by(all.len().div_ceil(LARGEST_SAMPLE).max(1))
}
