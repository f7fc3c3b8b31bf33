//! Figures and lists as they read in a sentence.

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

/// `1 pause`, `3 flushes`.
pub fn count(amount: impl TryInto<u64>, noun: &str) -> String {
    match amount.try_into().unwrap_or(0) {
        1 => format!("1 {noun}"),
        amount if noun.ends_with("sh") || noun.ends_with('s') => format!("{} {noun}es", number(amount)),
        amount if noun.ends_with("ry") => format!("{} {}ies", number(amount), &noun[..noun.len() - 1]),
        amount => format!("{} {noun}s", number(amount)),
    }
}

/// `once`, `3 times`.
pub fn times(amount: usize) -> String {
    if amount == 1 { "once".into() } else { count(amount, "time") }
}

/// `17 ms`, `3.9 s`, `41 min`.
pub fn duration(millis: Millis) -> String {
    let in_units = |unit: Millis| millis as f64 / unit as f64;
    match millis {
        ..SECOND => format!("{millis} ms"),
        _ if millis < 20 * SECOND => format!("{:.1} s", in_units(SECOND)),
        _ if millis < 2 * MINUTE => format!("{:.0} s", in_units(SECOND)),
        _ if millis < 10 * MINUTE => format!("{:.1} min", in_units(MINUTE)),
        _ if millis < 2 * HOUR => format!("{:.0} min", in_units(MINUTE)),
        _ if millis < 2 * DAY => format!("{:.1} h", in_units(HOUR)),
        _ => format!("{:.1} days", in_units(DAY)),
    }
}

/// `600 ms to 3.9 s`, or one figure if they all read the same.
pub fn duration_range(lengths: impl Iterator<Item = Millis> + Clone) -> String {
    let [least, most] = [lengths.clone().min(), lengths.max()].map(|length| duration(length.unwrap_or(0)));
    if least == most { most } else { format!("{least} to {most}") }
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

/// `a, b and c`; a long list ends in `and 5 more`.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 4;
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    if items.len() > SHOWN + 1 {
        let more = items.len() - SHOWN;
        items.truncate(SHOWN);
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// One argument of a suggested command, safe to paste into a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "/._-+:@".contains(c);
    let text = text.replace('`', "?");
    if !text.is_empty() && text.chars().all(plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Text with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' | '\n' => ' ',
            c if c.is_control() || reorders_text(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_naturally() {
        assert_eq!(
            [count(1, "flush"), count(1073, "flush"), count(2, "retry")],
            ["1 flush", "1,073 flushes", "2 retries"]
        );
        assert_eq!([duration(17), duration(3912), duration(41 * MINUTE)], ["17 ms", "3.9 s", "41 min"]);
        assert_eq!(bytes(1536.0), "1.5 KiB");
        assert_eq!(list(["a", "b", "c", "d", "e", "f"]), "a, b, c, d and 2 more");
    }

    #[test]
    fn a_path_from_a_log_stays_one_shell_word() {
        assert_eq!(shell_word("/srv/store"), "/srv/store");
        assert_eq!(shell_word("/a; rm $(x) 'b'"), r"'/a; rm $(x) '\''b'\'''");
    }
}
