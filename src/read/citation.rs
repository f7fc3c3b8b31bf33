//! The piece of a line that an event would cite.

use std::ops::Range;

use super::fields::after;
use crate::input::decode;
use crate::text::Excerpt;
use crate::time::Stamp;

pub const LEVELS: [&str; 6] = ["INFO", "WARN", "ERROR", "DEBUG", "TRACE", "FATAL"];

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

/// A place in a block. Few events are ever cited, so the text is taken only for those.
#[derive(Clone)]
pub struct Citation {
    place: Range<usize>,
    /// Only the message in it is meant.
    is_a_whole_line: bool,
}

impl Citation {
    /// `piece` is a part of `block`.
    pub fn of_piece(block: &str, piece: &str) -> Self {
        let start = piece.as_bytes().first().and_then(|first| block.as_bytes().element_offset(first));
        Self { place: start.map_or(0..0, |start| start..start + piece.len()), is_a_whole_line: false }
    }

    pub fn of_message(block: &str, line: &str) -> Self {
        Self { is_a_whole_line: true, ..Self::of_piece(block, line) }
    }

    pub fn start(&self) -> usize {
        self.place.start
    }

    pub fn excerpt(&self, block: &[u8]) -> Excerpt {
        let text = &decode(&block[self.place.clone()]);
        Excerpt::new(if self.is_a_whole_line { message_of(text) } else { text })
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
