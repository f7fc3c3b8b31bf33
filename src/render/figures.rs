//! Figures as they read in a sentence.

use crate::time::{DAY, HOUR, MINUTE, Millis, SECOND};

/// `12,345`.
pub fn number(value: impl TryInto<u64>) -> String {
    let digits = value.try_into().unwrap_or(0).to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

#[derive(Debug, PartialEq)]
pub enum Unit {
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
    Days,
}

/// `17` ms, `3.9` s, `41` min.
pub fn duration(millis: Millis) -> (String, Unit) {
    let (length, decimals, unit) = match millis {
        ..SECOND => (1, 0, Unit::Milliseconds),
        _ if millis < 20 * SECOND => (SECOND, 1, Unit::Seconds),
        _ if millis < 2 * MINUTE => (SECOND, 0, Unit::Seconds),
        _ if millis < 10 * MINUTE => (MINUTE, 1, Unit::Minutes),
        _ if millis < 2 * HOUR => (MINUTE, 0, Unit::Minutes),
        _ if millis < 2 * DAY => (HOUR, 1, Unit::Hours),
        _ => (DAY, 1, Unit::Days),
    };
    (format!("{:.decimals$}", millis as f64 / length as f64), unit)
}

pub fn bytes(amount: f64) -> String {
    const UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let power = (1..UNITS.len()).take_while(|power| amount >= 1024_f64.powi(*power as i32)).count();
    format!("{} {}", figure(amount / 1024_f64.powi(power as i32)), UNITS[power])
}

/// A measurement with no more digits than it deserves.
pub fn figure(value: f64) -> String {
    match value.abs() {
        size if size >= 10.0 || value.fract() == 0.0 => number(value.round() as i64),
        1.0.. => format!("{value:.1}"),
        0.01.. => format!("{value:.2}"),
        _ => format!("{value:.3}"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", figure(100.0 * share))
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 { "p < 0.001".into() } else { format!("p = {p:.3}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_naturally() {
        assert_eq!([number(999), number(1073)], ["999", "1,073"]);
        assert_eq!(duration(17), ("17".into(), Unit::Milliseconds));
        assert_eq!(duration(3912), ("3.9".into(), Unit::Seconds));
        assert_eq!(duration(41 * MINUTE), ("41".into(), Unit::Minutes));
        assert_eq!(bytes(1536.0), "1.5 KiB");
    }
}
