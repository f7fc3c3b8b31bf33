//! A document as text for a terminal or a pipe.

use std::sync::LazyLock;

use comfy_table::{Attribute, CellAlignment, Color, ColumnConstraint, ContentArrangement, presets};
use regex::Regex;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::breaks;
use super::document::{Block, Cell, Document, Line, Table, Tone};
use super::words::Words;
use crate::phrase::Phrase;
use crate::text::printable;

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub width: usize,
    pub colour: bool,
}

pub fn terminal(document: &Document, words: &Words, screen: Screen) -> String {
    let mut text = String::new();
    let mut after_heading = true;
    for block in &document.blocks {
        let lines = match block {
            Block::Heading(_, heading) | Block::Lead(heading) => {
                wrap(&words.say(heading), "", "", screen).iter().map(|line| styled(line, BOLD, screen)).collect()
            }
            Block::Paragraph(paragraph) => wrap(&words.say(paragraph), "", "", screen),
            Block::List(items) => items.iter().flat_map(|item| line(item, "  - ", words, screen)).collect(),
            Block::Fields(fields) => self::fields(fields, words, screen),
            Block::Table(table) => self::table(table, words, screen),
            Block::Chart(_) => continue,
        };
        if !after_heading {
            text.push('\n');
        }
        lines.iter().for_each(|line| text.extend([line.trim_end(), "\n"]));
        after_heading = matches!(block, Block::Heading(2.., _));
    }
    text
}

/// These stay on one line.
static FIGURE_AND_UNIT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([0-9]) ((?:ms|s|min|h|.iB)(?-u:\b)|[次个条天分小])").expect("a fixed pattern"));

const BOLD: u8 = 1;
const DIM: u8 = 2;

fn styled(text: &str, style: u8, screen: Screen) -> String {
    if screen.colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.into() }
}

fn wrap(text: &str, first: &str, rest: &str, screen: Screen) -> Vec<String> {
    let options = Options::new(screen.width)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false)
        .word_separator(WordSeparator::Custom(breaks::words))
        .word_splitter(WordSplitter::NoHyphenation);
    let glued = FIGURE_AND_UNIT.replace_all(&printable(text), "$1\u{a0}$2").into_owned();
    textwrap::wrap(&glued, options).into_iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

fn line(line: &Line, first: &str, words: &Words, screen: Screen) -> Vec<String> {
    let rest = " ".repeat(display_width(first));
    match line {
        Line::Text(text) => wrap(&words.say(text), first, &rest, screen),
        Line::Opening { line, .. } => self::line(line, first, words, screen),
        Line::Link { heading, text } => wrap(&format!("{heading}: {}", words.say(text)), first, &rest, screen),
        Line::Command(command) => self::command(&words.say(command), first, &rest, screen),
        Line::Quote { place, text } => {
            let (place, text) = (printable(&words.say(place)), words.say(text));
            let mut lines = wrap(&format!("{place}  {text}"), first, &format!("{rest}  "), screen);
            lines.iter_mut().take(1).for_each(|line| *line = line.replacen(&place, &styled(&place, DIM, screen), 1));
            lines
        }
    }
}

/// It is wrapped as a shell reads it, and so not at all if a quotation may be open at the break.
fn command(command: &str, first: &str, rest: &str, screen: Screen) -> Vec<String> {
    const GOES_ON: &str = " \\";
    let has_quoted_spaces = command.split('\'').skip(1).step_by(2).any(|quoted| quoted.contains(' '));
    if has_quoted_spaces {
        return vec![format!("{first}  {}", printable(command))];
    }
    let options = Options::new(screen.width.saturating_sub(GOES_ON.len()))
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    let (first, rest) = (format!("{first}  "), format!("{rest}    "));
    let lines = textwrap::wrap(&printable(command), options.initial_indent(&first).subsequent_indent(&rest))
        .join(&format!("{GOES_ON}\n"));
    lines.lines().map(str::to_owned).collect()
}

fn fields(fields: &[(Phrase, Vec<Line>)], words: &Words, screen: Screen) -> Vec<String> {
    let labels: Vec<String> = fields.iter().map(|(label, _)| words.phrase(label)).collect();
    let width = labels.iter().map(|label| display_width(label)).max().unwrap_or(0);
    let mut shown = Vec::new();
    for (label, (_, lines)) in labels.iter().zip(fields) {
        for (index, each) in lines.iter().enumerate() {
            let label = if index == 0 { label } else { "" };
            let padding = " ".repeat(width - display_width(label));
            shown.extend(line(each, &format!("  {label}{padding}  "), words, screen));
        }
    }
    shown
}

/// comfy-table ends a line only at one character. Text without spaces gets this one, which has no width.
const MAY_BREAK: &str = "\u{200b}";

fn table_cell(text: &str) -> comfy_table::Cell {
    let text = printable(text);
    if !text.contains(breaks::is_wide) {
        return comfy_table::Cell::new(text);
    }
    comfy_table::Cell::new(breaks::pieces(&text).join(MAY_BREAK)).set_delimiter('\u{200b}')
}

fn widest_piece(text: &str) -> usize {
    breaks::words(text).map(|word| display_width(&word)).max().unwrap_or(0)
}

fn table(table: &Table, words: &Words, screen: Screen) -> Vec<String> {
    let titles: Vec<String> = table.columns.iter().map(|column| words.say(&column.title)).collect();
    let in_words = |row: &Vec<Cell>| row.iter().map(|cell| (words.say(&cell.text), cell.tone)).collect();
    let rows: Vec<Vec<(String, Tone)>> = table.rows.iter().map(in_words).collect();
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).force_no_tty();
    drawn.set_width(u16::try_from(screen.width).unwrap_or(u16::MAX));
    if screen.colour {
        drawn.enforce_styling().style_text_only();
    }
    drawn.set_header(titles.iter().map(|title| table_cell(title).add_attribute(Attribute::Underlined)));
    for row in &rows {
        drawn.add_row(row.iter().map(|(text, tone)| {
            let plain = table_cell(text);
            match tone {
                Tone::Plain => plain,
                Tone::Good => plain.fg(Color::DarkGreen),
                Tone::Doubtful => plain.fg(Color::DarkYellow),
                Tone::Bad => plain.fg(Color::Red).add_attribute(Attribute::Bold),
            }
        }));
    }
    for (index, column) in drawn.column_iter_mut().enumerate() {
        // A column may wrap between words, but is never so narrow that it breaks one.
        let texts = rows.iter().filter_map(|row| row.get(index)).map(|(text, _)| text);
        let holds_figures = table.columns[index].holds_figures;
        let unbroken = |text: &String| {
            if holds_figures { display_width(text) } else { widest_piece(text) }
        };
        let title = widest_piece(&titles[index]);
        let least = texts.map(unbroken).fold(title, usize::max).min(screen.width) + 2;
        column.set_constraint(ColumnConstraint::LowerBoundary(comfy_table::Width::Fixed(least as u16)));
        column.set_cell_alignment(if holds_figures { CellAlignment::Right } else { CellAlignment::Left });
    }
    drawn.lines().map(|line| line.replace(MAY_BREAK, "")).collect()
}
