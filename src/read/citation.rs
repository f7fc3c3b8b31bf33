//! The piece of a line that an event would cite, and where parsers put both.

use super::fields::after;
use crate::input::decode;
use crate::model::ParsedEvent;
use crate::text::Excerpt;
use crate::time::Stamp;

const LEVELS: [&str; 6] = ["INFO", "WARN", "ERROR", "DEBUG", "TRACE", "FATAL"];

/// What follows the level that `text` begins with.
pub fn after_level(text: &str) -> Option<&str> {
    LEVELS.iter().find_map(|level| text.strip_prefix(level))
}

/// What comes before the `(logger)` that `text` ends in.
pub fn before_logger(text: &str) -> Option<&str> {
    if !text.ends_with(')') {
        return None;
    }
    let (before, last) = text.rsplit_once(' ')?;
    is_a_logger(last).then_some(before)
}

/// `(kafka.log.Log)`.
pub fn is_a_logger(word: &str) -> bool {
    let name = word.strip_prefix('(').and_then(|word| word.strip_suffix(')'));
    name.is_some_and(|name| name.contains('.') && !name.contains(':'))
}

/// A line without its stamp, level, thread and logger.
pub fn message_of(line: &str) -> &str {
    let Some((_, stamp_end)) = Stamp::of_line(line.as_bytes()) else { return line };
    let rest =
        line.get(stamp_end..).unwrap_or(line).trim_start_matches(|c: char| !c.is_ascii_alphanumeric() && c != '[');
    let rest = after_level(rest).unwrap_or(rest).trim_ascii();
    let after_thread = || after(rest, " ")?.strip_prefix("- ");
    let message = rest.strip_prefix("- ").or_else(after_thread).unwrap_or(rest);
    before_logger(message).unwrap_or(message)
}

/// Where parsers put events. `text` is borrowed, so a sink that drops it pays nothing.
pub trait Sink {
    fn push(&mut self, event: ParsedEvent, text: Citation<'_>);

    /// The record that begins at this place in the block gave an event, and so is no notice.
    fn account_for(&mut self, _record_start: usize) {}

    /// A run begins with this event. `before` is the block up to its record.
    fn begin_run(&mut self, _event: &ParsedEvent, _before: &[u8]) {}
}

/// What an event would cite. Few are ever cited, so the work is left to the sink.
#[derive(Clone, Copy)]
pub enum Citation<'a> {
    /// The message in this line.
    Message(&'a str),
    Piece(&'a [u8]),
}

impl Citation<'_> {
    pub fn excerpt(self) -> Excerpt {
        match self {
            Self::Message(line) => Excerpt::new(message_of(line)),
            Self::Piece(piece) => Excerpt::new(&decode(piece)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_fall_away() {
        for line in [
            "2024-03-12 14:05:09 INFO FlushRealTimeService - [A] b (c)",
            "2024-03-12 14:05:09 - [A] b (c)",
            "[2024-03-05 10:15:02,417] INFO [A] b (c) (kafka.server.KafkaServer)",
        ] {
            assert_eq!(message_of(line), "[A] b (c)");
        }
    }
}
