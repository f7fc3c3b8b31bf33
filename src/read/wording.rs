//! Which part of a warning or an error stands for it.

use std::ops::Range;

use super::citation::{before_logger, is_a_logger};
use super::fields::find;
use super::records::level_of;
use crate::model::Wording;
use crate::text::{Quote, exception_in};

/// A thread and a logger take less room than this.
const LONGEST_ORIGIN: usize = 140;
/// The words after a pattern mostly name its topic, group or address. Further on, a line may hold anything.
const WORDS_AFTER_PATTERN: usize = 4;
/// A longer word is a list or a dump.
const LONGEST_WORD: usize = 80;

/// The product's own words in a line that has a pattern of the catalogue at `place`, and little beyond them.
pub fn matched_words(line: &str, place: Range<usize>) -> Quote {
    let start = line[..place.start].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '[').len();
    let words = line[place.end..].split_inclusive(' ').take_while(|word| !is_a_logger(word.trim_end())).map(str::len);
    let shown: usize = words.clone().take(1 + WORDS_AFTER_PATTERN).take_while(|word| *word <= LONGEST_WORD).sum();
    Quote::of_start(&line[start..place.end + words.sum::<usize>()], place.end + shown - start)
}

/// For a record that no entry matches. `lines` are its own, less its stack frames.
pub fn unknown_wording(lines: &[impl AsRef<str>]) -> Wording {
    let first = lines.first().map_or("", AsRef::as_ref);
    let (message, logger) = message_and_logger(first);
    let opening = Quote::of_unknown(without_prefix(message));
    let opening = match lines.iter().rev().find_map(|line| exception_in(line.as_ref())).map(root_cause) {
        Some(root) if exception_in(first).is_some() => root,
        Some(root) => opening.with_cause(&root),
        None => opening,
    };
    Wording::Unknown { opening, logger: logger.map(Into::into) }
}

/// Without its path or address, which would make each record a wording of its own.
fn root_cause(exception: &str) -> Quote {
    let end = exception.find(|c: char| c == '/' || c.is_ascii_digit()).filter(|end| exception[..*end].contains(' '));
    Quote::of_exception(exception[..end.unwrap_or(exception.len())].trim_end_matches([':', ' ']))
}

/// Kafka begins most messages with their writer, as in `[Log partition=orders-3, dir=/srv] `.
fn without_prefix(message: &str) -> &str {
    let prefix = message.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    match prefix.filter(|(inside, _)| !inside.chars().all(|c| c.is_ascii_alphabetic() || c == '_')) {
        Some((_, rest)) => without_prefix(rest.trim_start_matches([':', ' '])),
        None => message,
    }
}

fn message_and_logger(line: &str) -> (&str, Option<&str>) {
    let rest = level_of(line.as_bytes()).and_then(|(_, end)| line.get(end..)).unwrap_or(line);
    let rest = rest.trim_start_matches([']', '|', ':', ' ']).trim_end();
    if let Some(message) = before_logger(rest) {
        return (message, Some(rest[message.len()..].trim_matches([' ', '(', ')'])).filter(|name| is_a_class(name)));
    }
    let separator = [" - ", " : "].iter().filter_map(|separator| find(rest, separator)).min();
    match separator.filter(|at| *at <= LONGEST_ORIGIN) {
        Some(at) => (&rest[at + 3..], rest[..at].rsplit([' ', '[', ']', '#', ':']).find(|word| is_a_class(word))),
        None => (rest, None),
    }
}

fn is_a_class(word: &str) -> bool {
    let is_capitalised = |name: &str| name.starts_with(|c: char| c.is_ascii_uppercase());
    word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '$'))
        && word.rsplit_once('.').is_some_and(|(_, name)| is_capitalised(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_message_ends_at_the_logger_or_after_a_few_words() {
        assert_eq!(&*matched_words("WARN Gave up on orders-3 (kafka.log.Log) [main]", 5..12), "Gave up on orders-3");
        assert_eq!(&*matched_words("WARN Gave up on a b c d e f", 5..12), "Gave up on a b c…");
    }

    #[test]
    fn an_unknown_record_is_its_opening_its_root_exception_and_its_logger() {
        let record = [
            "[2026-03-12 14:05:09,417] ERROR [Tiering broker=1] Cannot move orders-3 to 192.0.2.9 (acme.Mover)",
            "java.lang.RuntimeException: wrapped",
            "Caused by: java.io.IOException: No such file 'old orders' in eu-1",
        ];
        let Wording::Unknown { opening, logger } = unknown_wording(&record) else { panic!() };
        assert_eq!((&*opening, logger.as_deref()), ("Cannot move… (IOException: No such file…)", Some("acme.Mover")));
    }
}
