//! Undoes what tickets, chats and mail do to a few pasted lines.

use crate::time::Stamp;
use foldhash::HashSet;

/// Mail wraps at 72 columns and terminals at up to 132. Real broker logs always hold longer lines.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 60..=132;
/// Two lines that open with this much in common are two records.
const SAME_OPENING: usize = 8;
/// So are two that have this much in common anywhere. Class names and paths that a long line repeats are shorter.
const SAME_WORDING: usize = 48;

const MARKUP: [(&str, &str); 10] = [
    ("**", ""),
    ("\\[", "["),
    ("\\]", "]"),
    ("\\_", "_"),
    ("\\~", "~"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&nbsp;", " "),
    ("\u{a0}", " "),
];

/// The text without markup and with wrapped lines joined. Each line stays at its number.
pub fn repair_paste(text: &str) -> String {
    let has_markup = MARKUP.iter().any(|(mark, _)| text.contains(mark));
    let may_be_wrapped = text.split('\n').all(|line| line.len() <= 2 * WRAP_WIDTHS.end());
    if !has_markup && !may_be_wrapped {
        return text.into();
    }
    let plain = MARKUP.iter().fold(text.to_owned(), |text, (mark, plain)| text.replace(mark, plain));
    let mut lines: Vec<String> = plain.split('\n').map(Into::into).collect();
    join_wrapped(&mut lines);
    lines.join("\n")
}

fn shares_a_wording(line: &str, previous: &str) -> bool {
    let pieces: HashSet<&[u8]> = previous.as_bytes().windows(SAME_WORDING).collect();
    line.as_bytes().windows(SAME_WORDING).any(|piece| pieces.contains(piece))
}

fn join_wrapped(lines: &mut [String]) {
    let widths: Vec<usize> = lines.iter().map(|line| line.trim_end_matches('\r').chars().count()).collect();
    let Some(&margin) = widths.iter().max().filter(|margin| WRAP_WIDTHS.contains(margin)) else { return };
    let continues = |index: usize| {
        let line = lines[index].trim_start();
        let word = line.split(' ').next().unwrap_or_default();
        let begins_something = ["at ", "Caused by", "- ", "* "].iter().any(|start| line.starts_with(start))
            || word.contains("Exception")
            || shares_a_wording(line, &lines[index - 1])
            // A setting of a dump, the first of which follows its longest line.
            || line[word.len()..].starts_with(" = ")
            || line.get(..SAME_OPENING).is_some_and(|opening| lines[index - 1].trim_start().starts_with(opening));
        !line.is_empty()
            && !begins_something
            && Stamp::of_line(line.as_bytes()).is_none()
            && widths[index - 1] + 1 + word.chars().count() > margin
    };
    let wrapped: Vec<usize> = (1..lines.len()).filter(|index| continues(*index)).collect();
    // A terminal breaks every line at the margin, even inside a word; an editor breaks at a space and drops it.
    let breaks_words = wrapped.iter().all(|index| widths[index - 1] == margin);
    for index in wrapped.into_iter().rev() {
        let tail = std::mem::take(&mut lines[index]);
        let head = lines[index - 1].trim_end_matches('\r');
        lines[index - 1] = if breaks_words { format!("{head}{tail}") } else { format!("{head} {}", tail.trim_start()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "2024-03-12 14:05:09 WARN SendMessageThread_3 - putMessage not in lock elapsed time(ms)=1880, \
                        bodyLength=512 and then some more words to reach a third line of this text";

    #[test]
    fn the_items_of_a_list_of_errors_are_not_one_wrapped_line() {
        let item = |mark, code| {
            format!("{mark} [{code}]broker busy, start flow control for a while, period in queue: 288ms\n")
        };
        let list = item("a)", "TIMEOUT_CLEAN_QUEUE") + &item("b)", "PCBUSY_CLEAN_QUEUE");
        assert_eq!(repair_paste(&list), list);
    }

    #[test]
    fn lines_wrapped_at_words_or_at_the_margin_are_joined() {
        let by_an_editor = textwrap::Options::new(72).word_separator(textwrap::WordSeparator::AsciiSpace);
        assert_eq!(repair_paste(&textwrap::fill(LINE, by_an_editor)), format!("{LINE}\n\n"));
        assert_eq!(repair_paste(&[&LINE[..80], &LINE[80..160], &LINE[160..]].join("\n")), format!("{LINE}\n\n"));
    }

    #[test]
    fn a_dump_keeps_its_first_setting_on_its_own_line() {
        let dump = "2026-03-12 14:05:09.000 INFO [main] ProducerConfig : ProducerConfig values:\n\tacks = 1\n";
        assert_eq!(repair_paste(dump), dump);
    }

    #[test]
    fn markdown_marks_go() {
        assert_eq!(repair_paste(r"\[TIMEOUT\_CLEAN\_QUEUE\] costs **2310** ms"), "[TIMEOUT_CLEAN_QUEUE] costs 2310 ms");
    }
}
