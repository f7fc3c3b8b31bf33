//! A document as one self-contained page: no script, and nothing to fetch.

use super::breaks::pieces;
use super::document::{Block, Cell, Document, Line, Table, Tone, spans};
use super::escape::escaped;
use super::words::Words;
use crate::phrase::Arg;
use crate::read::OWN_MARK;

const STYLE: &str = include_str!("page.css");

pub fn html(document: &Document, words: &Words) -> String {
    let title = document
        .blocks
        .iter()
        .find_map(|block| if let Block::Heading(_, title) = block { Some(words.say(title)) } else { None });
    let body: Vec<String> = document.blocks.iter().map(|each| block(each, words)).collect();
    format!(
        "<!doctype html>\n{OWN_MARK}\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n<main>\n{}\n</main>\n</html>\n",
        words.language.tag(),
        escaped(title.as_deref().unwrap_or("mqdoctor")),
        body.join("\n"),
    )
}

fn block(block: &Block, words: &Words) -> String {
    let inline = |text| inline(&words.say(text));
    let each = |tag: &str, lines: &[Line]| {
        lines.iter().map(|item| format!("<{tag}>{}</{tag}>", line(item, words))).collect::<String>()
    };
    match block {
        Block::Heading(level, text @ Arg::Term(id)) => {
            format!("<h{level} id=\"{}\">{}</h{level}>", escaped(id), inline(text))
        }
        Block::Heading(level, text) => format!("<h{level}>{}</h{level}>", inline(text)),
        Block::Lead(text) => format!("<p class=\"lead\">{}</p>", inline(text)),
        Block::Paragraph(text) => format!("<p>{}</p>", inline(text)),
        Block::List(lines) => format!("<ul>{}</ul>", each("li", lines)),
        Block::Fields(fields) => {
            format!(
                "<dl>{}</dl>",
                fields
                    .iter()
                    .map(|(label, lines)| format!("<dt>{}</dt>{}", escaped(&words.phrase(label)), each("dd", lines)))
                    .collect::<String>()
            )
        }
        Block::Table(rows) => table(rows, words),
        Block::Chart(chart) => chart.figure(words),
    }
}

fn line(line: &Line, words: &Words) -> String {
    match line {
        Line::Text(text) => inline(&words.say(text)),
        Line::Opening { line: only, around } if around.is_empty() => self::line(only, words),
        Line::Opening { line: summary, around } => {
            let around: String = around.iter().map(|each| format!("<li>{}</li>", self::line(each, words))).collect();
            format!("<details><summary>{}</summary><ul>{around}</ul></details>", self::line(summary, words))
        }
        Line::Link { heading, text } => format!("<a href=\"#{heading}\">{heading}</a>: {}", inline(&words.say(text))),
        Line::Command(command) => format!("<code>{}</code>", escaped(&words.say(command))),
        Line::Quote { place, text } => {
            format!("<cite>{}</cite> <code>{}</code>", escaped(&words.say(place)), escaped(&words.say(text)))
        }
    }
}

fn inline(text: &str) -> String {
    spans(text)
        .into_iter()
        .map(|(piece, is_code)| if is_code { format!("<code>{}</code>", escaped(piece)) } else { escaped(piece) })
        .collect()
}

fn table(table: &Table, words: &Words) -> String {
    let cell = |tag: &str, index: usize, text: &Arg, tone: Tone| {
        let text = &words.say(text);
        let tone = match tone {
            Tone::Plain => "",
            Tone::Good => "good",
            Tone::Doubtful => "doubtful",
            Tone::Bad => "bad",
        };
        let shape = match (table.columns[index].holds_figures, pieces(text).len() > 1) {
            (true, _) => "figure",
            (false, false) => "word",
            (false, true) => "",
        };
        format!("<{tag} class=\"{}\">{}</{tag}>", [shape, tone].join(" ").trim(), inline(text))
    };
    let header: String =
        table.columns.iter().enumerate().map(|(index, column)| cell("th", index, &column.title, Tone::Plain)).collect();
    let row = |cells: &Vec<Cell>| {
        format!(
            "<tr>{}</tr>\n",
            cells.iter().enumerate().map(|(index, each)| cell("td", index, &each.text, each.tone)).collect::<String>()
        )
    };
    format!(
        "<div class=\"scroll\"><table>\n<tr>{header}</tr>\n{}</table></div>",
        table.rows.iter().map(row).collect::<String>()
    )
}
