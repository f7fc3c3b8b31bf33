//! What of a line may be shown: one unbroken piece, short, and cut before anything private.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use arcstr::ArcStr;

use super::fields::after;
use crate::input::{decode, lines};
use crate::model::{HIDDEN, ParsedEvent};
use crate::text::printable;
use crate::time::Stamp;

/// Two lines of a terminal.
const LONGEST_QUOTE: usize = 160;
const LONGEST_SAMPLE: usize = 60;
/// What follows one of these may be a message body or a secret.
const PRIVATE: [&str; 17] = [
    "={\"",
    "msg={",
    "record=",
    "content=",
    "body=",
    "body:",
    "payload",
    "message{",
    "message:",
    "value=",
    "password",
    "secret",
    "token",
    "accesskey",
    "acl config for",
    "signature",
    "jaas.config",
];
static ANY_PRIVATE: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(PRIVATE).expect("a few literals always build")
});
/// The products' own wordings in which such a word has nothing private after it.
const HARMLESS: [&str; 4] = ["putmessage:", "username or password", "accesskey is", "signature failed"];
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
    /// As much as a quote could need: a character more than fits, to show that there was more.
    pub fn excerpt(self) -> ArcStr {
        let text = match self {
            Self::Message(line) => message_of(line).into(),
            Self::Piece(piece) => decode(piece),
        };
        let text = text.trim_ascii();
        text[..text.ceil_char_boundary(LONGEST_QUOTE + 1)].into()
    }
}

/// What may be shown of an event's text.
pub fn quote(text: &str) -> String {
    let text = text.trim();
    let short = &text[..text.floor_char_boundary(LONGEST_QUOTE)];
    // A changed secret is already masked, and its key is worth seeing.
    let private = if short.ends_with(HIDDEN) { None } else { first_private(short) };
    let kept = short[..private.unwrap_or(short.len())].trim_end();
    printable(kept) + if kept.len() < text.len() { "…" } else { "" }
}

/// Where a message body or a secret may begin.
pub fn first_private(text: &str) -> Option<usize> {
    let mut lower = text.to_ascii_lowercase();
    // Nearly every text has none, and one search settles that.
    ANY_PRIVATE.find(&lower)?;
    for words in HARMLESS {
        lower = lower.replace(words, &" ".repeat(words.len()));
    }
    ANY_PRIVATE.find(&lower).map(|found| found.start())
}

/// The start of a file's first line, to show the user what was not understood.
pub fn sample_line(head: &[u8]) -> String {
    let line = decode(lines(head).next().unwrap_or_default());
    let end = line.find(['=', '{']).unwrap_or(line.len()).min(line.floor_char_boundary(LONGEST_SAMPLE));
    quote(&line[..end])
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

    #[test]
    fn a_quote_stops_before_a_message_body() {
        assert_eq!(quote("broker busy, Message{topic='a', body=[1]}"), "broker busy,…");
        assert_eq!(quote("Store#putMessage: cost 5ms, bodyLength=96"), "Store#putMessage: cost 5ms, bodyLength=96");
    }
}
