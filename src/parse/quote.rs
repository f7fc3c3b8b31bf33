//! What of a line may be shown: one unbroken piece, short, and cut before anything private.

use super::{Event, Kind, Writer, rocketmq};
use crate::input::{decode, lines};
use crate::time::Stamp;
use crate::words::printable;

/// Two lines of a terminal.
const LONGEST_QUOTE: usize = 160;
const LONGEST_SAMPLE: usize = 60;
/// What follows one of these may be a message body or a secret.
const PRIVATE: [&str; 10] =
    ["body=", "body:", "payload", "message{", "message:", "value=", "password", "secret", "token", "accesskey"];
const LEVELS: [&str; 6] = ["INFO", "WARN", "ERROR", "DEBUG", "TRACE", "FATAL"];

/// A line without its stamp, level, thread and logger.
pub(super) fn message_of(line: &str) -> &str {
    let Some((_, stamp_end)) = Stamp::of_line(line.as_bytes()) else { return line };
    let rest =
        line.get(stamp_end..).unwrap_or(line).trim_start_matches(|c: char| !c.is_ascii_alphanumeric() && c != '[');
    let rest = LEVELS.iter().find_map(|level| rest.strip_prefix(level)).unwrap_or(rest).trim_start();
    let after_thread = rest.split_once("- ").filter(|(thread, _)| !thread.trim_end().contains(' '));
    let message = after_thread.map_or(rest, |(_, message)| message).trim_end();
    match message.strip_suffix(')').and_then(|open| open.rsplit_once(" (")) {
        Some((message, logger)) if logger.contains('.') && !logger.contains([' ', ':', '(']) => message,
        _ => message,
    }
}

/// What may be shown of an event's text.
pub fn cite<When>(event: &Event<When>, text: &str) -> Box<str> {
    let own_words = match event.kind {
        Kind::ClientError(_) if event.writer == Writer::RocketClient => rocketmq::wording_only(text),
        _ => text,
    };
    quote(own_words)
}

fn quote(text: &str) -> Box<str> {
    let text = text.trim();
    let short = &text[..text.floor_char_boundary(LONGEST_QUOTE)];
    // A changed secret is already masked, and its key is worth seeing.
    let private = if short.ends_with(super::HIDDEN) { None } else { first_private(short) };
    let kept = short[..private.unwrap_or(short.len())].trim_end();
    (printable(kept) + if kept.len() < text.len() { "…" } else { "" }).into()
}

fn first_private(text: &str) -> Option<usize> {
    let lower = text.to_ascii_lowercase();
    // Not `putMessage:`, which is part of a method's name.
    let begins_word = |at: &usize| !lower[..*at].ends_with("put");
    PRIVATE.iter().filter_map(|marker| lower.find(marker).filter(begins_word)).min()
}

/// The start of a file's first line, to show the user what was not understood.
pub fn sample_line(head: &[u8]) -> String {
    let line = decode(lines(head).next().unwrap_or_default());
    let end = line.find(['=', '{']).unwrap_or(line.len()).min(line.floor_char_boundary(LONGEST_SAMPLE));
    quote(&line[..end]).into()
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
        assert_eq!(&*quote("broker busy, Message{topic='a', body=[1]}"), "broker busy,…");
        assert_eq!(&*quote("Store#putMessage: cost 5ms, bodyLength=96"), "Store#putMessage: cost 5ms, bodyLength=96");
    }
}
