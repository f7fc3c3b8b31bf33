//! A document as GitHub-flavoured markdown.

use super::document::{Block, Document, Line, Table, Tone, spans};
use super::words::Words;
use crate::phrase::{Arg, Phrase};
use crate::read::OWN_MARK;
use crate::text::printable;

pub fn markdown(document: &Document, words: &Words) -> String {
    let inline = |text: &Arg| inline(&words.say(text));
    let line = |each: &Line| line(each, words);
    let bullets = |lines: &[Line], indent: &str| {
        lines.iter().map(|each| format!("{indent}- {}\n", line(each))).collect::<String>()
    };
    let block = |block: &Block| {
        Some(match block {
            Block::Heading(level, text) => format!("{} {}\n", "#".repeat(*level), inline(text)),
            Block::Lead(text) | Block::Paragraph(text) => inline(text) + "\n",
            Block::List(lines) => bullets(lines, ""),
            Block::Fields(fields) => {
                let field = |(label, lines): &(Phrase, Vec<Line>)| match (words.phrase(label), lines.as_slice()) {
                    (label, [only]) => format!("- **{label}:** {}\n", line(only)),
                    (label, several) => format!("- **{label}:**\n{}", bullets(several, "  ")),
                };
                fields.iter().map(field).collect()
            }
            Block::Table(rows) => table(rows, words),
            Block::Chart(_) => return None,
        })
    };
    document.blocks.iter().filter_map(block).chain([format!("{OWN_MARK}\n")]).collect::<Vec<_>>().join("\n")
}

fn line(line: &Line, words: &Words) -> String {
    match line {
        Line::Text(text) => inline(&words.say(text)),
        Line::Quote { place, text } => format!("{}: {}", code(&words.say(place)), code(&words.say(text))),
        Line::Opening { line, .. } => self::line(line, words),
        Line::Link { heading, text } => {
            format!("[{heading}](#{}): {}", heading.to_lowercase(), inline(&words.say(text)))
        }
        Line::Command(command) => code(&words.say(command)),
    }
}

/// A code span cannot escape a backtick, so one from a log becomes a quote mark.
fn code(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}

fn inline(text: &str) -> String {
    let text: String =
        spans(text).into_iter().map(|(piece, is_code)| if is_code { code(piece) } else { escaped(piece) }).collect();
    // At the start of a line these would begin a list.
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    match &text.as_bytes()[digits..] {
        [b'-' | b'+' | b'=', ..] if digits == 0 && text.len() > 1 => format!("\\{text}"),
        [b'.' | b')', b' ', ..] if digits > 0 => format!("{}\\{}", &text[..digits], &text[digits..]),
        _ => text,
    }
}

fn escaped(text: &str) -> String {
    let characters: Vec<char> = printable(text).chars().collect();
    let is_word =
        |index: Option<usize>| index.and_then(|index| characters.get(index)).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, character) in characters.iter().enumerate() {
        let is_markup = match character {
            // Inside a word it is no emphasis, and error names stay readable in the source.
            '_' => !is_word(index.checked_sub(1)) || !is_word(Some(index + 1)),
            '>' => index == 0,
            // These two would turn what follows into a link or a mention.
            ':' => characters.get(index + 1) == Some(&'/'),
            other => "\\`*[]<&~#$@".contains(*other),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([*character]));
    }
    escaped
}

fn table(table: &Table, words: &Words) -> String {
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let cell = |text: &Arg| inline(&words.say(text)).replace('|', "\\|");
    let mut text = row(table.columns.iter().map(|column| cell(&column.title)).collect());
    text += &row(table.columns.iter().map(|column| if column.holds_figures { "--:" } else { "---" }.into()).collect());
    for cells in &table.rows {
        text += &row(cells
            .iter()
            .map(|each| if each.tone == Tone::Bad { format!("**{}**", cell(&each.text)) } else { cell(&each.text) })
            .collect());
    }
    text
}
