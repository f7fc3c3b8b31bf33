//! A document as one self-contained page: no script, and nothing to fetch.

use super::document::{Block, Document, Line, Table, Tone, spans};
use crate::parse::OWN_MARK;
use crate::words::printable;

const STYLE: &str = include_str!("page.css");

pub fn html(document: &Document) -> String {
    let title = document
        .blocks
        .iter()
        .find_map(|block| if let Block::Heading(_, title) = block { Some(title.as_str()) } else { None });
    let body: Vec<String> = document.blocks.iter().map(block).collect();
    format!(
        "<!doctype html>\n{OWN_MARK}\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n<main>\n{}\n</main>\n</html>\n",
        escaped(title.unwrap_or("mqdoctor")),
        body.join("\n"),
    )
}

fn block(block: &Block) -> String {
    let each = |tag: &str, lines: &[Line]| {
        lines.iter().map(|item| format!("<{tag}>{}</{tag}>", line(item))).collect::<String>()
    };
    match block {
        Block::Heading(level, text) => format!("<h{level}>{}</h{level}>", inline(text)),
        Block::Lead(text) => format!("<p class=\"lead\">{}</p>", inline(text)),
        Block::Paragraph(text) => format!("<p>{}</p>", inline(text)),
        Block::List(lines) => format!("<ul>{}</ul>", each("li", lines)),
        Block::Fields(fields) => {
            format!(
                "<dl>{}</dl>",
                fields
                    .iter()
                    .map(|(label, lines)| format!("<dt>{}</dt>{}", escaped(label), each("dd", lines)))
                    .collect::<String>()
            )
        }
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => chart.figure(),
    }
}

fn line(line: &Line) -> String {
    match line {
        Line::Text(text) => inline(text),
        Line::Quote { place, text } => format!("<cite>{}</cite> <code>{}</code>", escaped(place), escaped(text)),
    }
}

fn inline(text: &str) -> String {
    spans(text)
        .into_iter()
        .map(|(piece, is_code)| if is_code { format!("<code>{}</code>", escaped(piece)) } else { escaped(piece) })
        .collect()
}

pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn table(table: &Table) -> String {
    let cell = |tag: &str, index: usize, text: &str, tone: Tone| {
        let tone = match tone {
            Tone::Plain => "",
            Tone::Good => "good",
            Tone::Doubtful => "doubtful",
            Tone::Bad => "bad",
        };
        let shape = match (table.numeric[index], text.contains(' ')) {
            (true, _) => "figure",
            (false, false) => "word",
            (false, true) => "",
        };
        format!("<{tag} class=\"{}\">{}</{tag}>", [shape, tone].join(" ").trim(), inline(text))
    };
    let header: String =
        table.header.iter().enumerate().map(|(index, title)| cell("th", index, title, Tone::Plain)).collect();
    let row = |cells: &Vec<super::document::Cell>| {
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
