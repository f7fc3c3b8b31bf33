//! `mqdoctor query`.

use std::io::{self, Write};

use serde_json::Value;

use super::document::{Column, Document, Table, cell, to_lines};
use super::words::Words;
use crate::phrase::{Arg, Phrase, phrase};
use crate::sql::{Cell, Rows, TableColumns, Wording};
use crate::text::printable;

/// No more fit side by side, so of a wider result the empty columns are left out.
const MOST_COLUMNS: usize = 12;

/// The cells are redacted already, as they are for every other format.
pub fn rows(result: &Rows) -> Document {
    let (names, rows) = (result.columns(), Vec::from_iter(result.iter()));
    let is_shown = |index: &usize| names.len() <= MOST_COLUMNS || rows.iter().any(|row| row[*index] != Cell::Null);
    let shown = Vec::from_iter((0..names.len()).filter(is_shown));
    let column = |index: &usize| Column {
        title: Arg::term(names[*index].to_owned()),
        holds_figures: rows.iter().any(|row| matches!(row[*index], Cell::Integer(_) | Cell::Float(_))),
    };
    let mut table = Table::new(shown.iter().map(column));
    for row in &rows {
        table.row(shown.iter().map(|index| cell(Arg::term(rounded(&row[*index])))));
    }
    let mut document = Document::default();
    document.table(table);
    document.paragraph(match (rows.len(), names.len() - shown.len()) {
        (0, _) => Some(phrase!("no-rows")),
        (_, 0) => None,
        (_, columns) => Some(phrase!("empty-columns-left-out", columns)),
    });
    document
}

/// For a result that is too long to line up.
pub fn write_with_tabs(out: &mut dyn Write, result: &Rows) -> io::Result<()> {
    writeln!(out, "{}", Vec::from_iter(result.columns().into_iter().map(printable)).join("\t"))?;
    let mut line = String::new();
    for row in result.iter() {
        line.clear();
        for cell in &row {
            if *cell != Cell::Null {
                line += &rounded(cell);
            }
            line.push('\t');
        }
        writeln!(out, "{}", line.trim_end_matches('\t'))?;
    }
    Ok(())
}

fn rounded(cell: &Cell<'_>) -> String {
    match cell {
        Cell::Float(value) if value.abs() >= 1.0 => format!("{value:.2}"),
        Cell::Float(value) => format!("{value:.4}"),
        Cell::Text(text) => printable(text),
        other => printable(&other.to_string()),
    }
}

pub fn columns(tables: &[TableColumns]) -> Document {
    let mut document = Document::default();
    for TableColumns { table, about, columns, meanings } in tables {
        document.heading(2, phrase!("table-heading", table = Arg::term(*table), about));
        document.fields(columns.iter().map(|name| (Phrase::of(Arg::term(*name)), to_lines(meanings.get(name)))));
    }
    document
}

impl Wording for Words {
    fn hides_names(&self) -> bool {
        self.is_redacting()
    }

    fn finish(&self, object: &mut Value) {
        Words::finish(self, object);
    }
}
