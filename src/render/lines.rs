//! `mqdoctor show`. A line of a log stays one line, however long, so that it can be piped on.

use textwrap::core::display_width;

use super::words::Words;
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::report::ShownLine;
use crate::text::printable;
use crate::time::Moment;

pub fn around_a_line(lines: &[ShownLine<'_>], cited: u32, words: &Words) -> String {
    let mut text = Vec::new();
    let digits = lines.iter().map(|line| line.line.to_string().len()).max().unwrap_or(0);
    for of_file in lines.chunk_by(|a, b| a.file == b.file) {
        text.push(words.say(&of_file[0].file.into()));
        for line in of_file {
            let pointer = if line.line == cited { '>' } else { ' ' };
            let said = words.say(&line.text.into());
            text.push(format!("{pointer} {:>digits$} {} {}{said}", line.line, mark(line), line.stamp));
        }
    }
    with_key(text, words)
}

pub fn around_a_time(lines: &[ShownLine<'_>], time: Moment, zone: Phrase, words: &Words) -> String {
    let mut text = vec![words.phrase(&phrase!("lines-around", time = at(time, Shown::DayAndSecond), zone))];
    let place = |line: &ShownLine<'_>| format!("{}:{}", words.say(&Arg::from(line.of.short_name())), line.line);
    let widest = lines.iter().map(|line| display_width(&place(line))).max().unwrap_or(0);
    for line in lines {
        let (time, place) = (line.time.and_then(|time| time.format("%T%.3f")).unwrap_or_default(), place(line));
        let (padding, said) = (" ".repeat(widest - display_width(&place)), words.say(&line.text.into()));
        text.push(format!("{time} {place}{padding} {} {}", mark(line), said.trim_start_matches([']', ' '])));
    }
    with_key(text, words)
}

fn mark(line: &ShownLine<'_>) -> char {
    if line.known { '*' } else { ' ' }
}

fn with_key(mut text: Vec<String>, words: &Words) -> String {
    text.extend([String::new(), words.phrase(&phrase!("lines-key"))]);
    text.iter().map(|line| printable(line.trim_end()) + "\n").collect()
}
