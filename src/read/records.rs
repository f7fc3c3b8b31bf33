//! A record is a line with the lines that continue it, such as a stack trace.

use std::ops::Range;

use memchr::{memchr, memrchr};

use crate::input::{Boundary, lines};
use crate::model::Level;
use crate::text::is_frame;
use crate::time::Stamp;

/// Every record of WARN or worse holds one of these. The last are those of librdkafka and of Go's loggers.
pub const LEVEL_NEEDLES: [&str; 8] = ["WARN", "ERRO", "FATAL", "SEVERE", "%3|", "%4|", "level=warn", "level=error"];
/// Room for a stamp, an application's name and a thread before the level.
const LONGEST_HEADER: usize = 160;
/// No message has its telling words further in. Payload dumps run to megabytes.
const LONGEST_TOLD_LINE: usize = 2048;
/// More than the exceptions of any real trace.
const MOST_TOLD_LINES: usize = 32;

fn line_start(block: &[u8], at: usize) -> usize {
    memrchr(b'\n', &block[..at]).map_or(0, |end| end + 1)
}

fn line_at(block: &[u8], start: usize) -> &[u8] {
    &block[start..memchr(b'\n', &block[start..]).map_or(block.len(), |length| start + length)]
}

/// The record that holds the byte at `at`. Another is known to begin at `floor`.
pub fn record_around(block: &[u8], at: usize, floor: usize, begins: Boundary) -> Range<usize> {
    let mut start = line_start(block, at);
    let mut previous = line_at(block, start);
    let mut end = start + previous.len() + 1;
    while start > floor {
        let before = line_start(block, start - 1);
        if begins(line_at(block, before), line_at(block, start)) {
            break;
        }
        start = before;
    }
    while end < block.len() {
        let line = line_at(block, end);
        if begins(previous, line) {
            break;
        }
        (previous, end) = (line, end + line.len() + 1);
    }
    start..end.min(block.len())
}

/// The lines of a record that say something.
pub fn told_lines(record: &str) -> Vec<&str> {
    let mut all = lines(record);
    let told = all
        .next()
        .into_iter()
        .chain(all.map(without_stamp).filter(|line| !line.is_empty() && !is_frame(line.as_bytes())));
    told.map(|line| &line[..line.floor_char_boundary(LONGEST_TOLD_LINE)]).take(MOST_TOLD_LINES).collect()
}

/// A container's log stamps each line of a trace.
pub fn without_stamp(line: &str) -> &str {
    Stamp::at_start(line.as_bytes()).and_then(|(_, end)| line.get(end..)).map_or(line, str::trim_ascii_start)
}

/// The first level that a line names, and where that word ends.
pub fn level_of(line: &[u8]) -> Option<(Level, usize)> {
    match line {
        [b'%', b'0'..=b'3', b'|', ..] => return Some((Level::Error, 0)),
        [b'%', b'4', b'|', ..] => return Some((Level::Warn, 0)),
        _ => {}
    }
    let header = &line[..line.len().min(LONGEST_HEADER)];
    // A stamp holds no level, and is most of what comes before one.
    let mut end = header.iter().take_while(|byte| **byte <= b':').count().saturating_sub(1);
    for word in header[end..].split(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b'_' | b'=')) {
        end += word.len() + 1;
        let level = match word {
            b"TRACE" | b"DEBUG" | b"level=debug" => Level::Debug,
            b"INFO" | b"level=info" => Level::Info,
            b"WARN" | b"WARNING" | b"level=warn" | b"level=warning" => Level::Warn,
            b"ERROR" | b"ERRO" | b"SEVERE" | b"level=error" => Level::Error,
            b"FATAL" => Level::Fatal,
            _ => continue,
        };
        return Some((level, end - 1));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_level_counts_and_only_as_a_word() {
        let level = |line: &str| level_of(line.as_bytes()).map(|(level, _)| level);
        assert_eq!(level("[2026-03-12 14:05:09,417] INFO Created topic ERROR (kafka.log.Log)"), Some(Level::Info));
        assert_eq!(level("2026-03-12 14:05:09 [ERROR_QUEUE-1] [WARN] slow"), Some(Level::Warn));
        assert_eq!(level("2026-03-12 14:05:09 code=ERROR"), None);
    }

    #[test]
    fn a_record_reaches_to_both_sides() {
        let block = b"a\nb\n 1\n 2\nc\n";
        assert_eq!(record_around(block, 5, 0, |_, line| !line.starts_with(b" ")), 2..10);
    }
}
