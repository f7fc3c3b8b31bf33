//! What to show, without saying how. In any text, what stands between backticks is code.

use super::chart::Chart;
use crate::phrase::{Arg, Phrase};

#[derive(Default)]
pub struct Document {
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(usize, Arg),
    /// The answer, which comes first.
    Lead(Arg),
    Paragraph(Arg),
    List(Vec<Line>),
    /// Lines under short labels.
    Fields(Vec<(Phrase, Vec<Line>)>),
    Table(Table),
    /// Only HTML can show it.
    Chart(Chart),
}

pub enum Line {
    Text(Arg),
    Quote {
        place: Arg,
        text: Arg,
    },
    /// On a page it opens to show the lines around it, itself among them.
    Opening {
        line: Box<Line>,
        around: Vec<Line>,
    },
    /// Leads to the heading of that name.
    Link {
        heading: &'static str,
        text: Arg,
    },
    /// To be pasted into a shell.
    Command(Arg),
}

impl<T: Into<Arg>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

pub struct Column {
    pub title: Arg,
    /// Figures are set to the right.
    pub holds_figures: bool,
}

pub fn text_column(title: impl Into<Arg>) -> Column {
    Column { title: title.into(), holds_figures: false }
}

pub fn figure_column(title: impl Into<Arg>) -> Column {
    Column { title: title.into(), holds_figures: true }
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }
}

pub struct Cell {
    pub text: Arg,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Doubtful,
    Bad,
}

pub fn cell(text: impl Into<Arg>) -> Cell {
    Cell { text: text.into(), tone: Tone::Plain }
}

/// A dash stands for what was not measured.
pub fn measured(value: Option<impl Into<Arg>>) -> Cell {
    value.map_or(cell(Arg::term("-")), cell)
}

impl Cell {
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

impl Document {
    pub fn heading(&mut self, level: usize, text: impl Into<Arg>) {
        self.blocks.push(Block::Heading(level, text.into()));
    }

    pub fn lead(&mut self, text: impl Into<Arg>) {
        self.blocks.push(Block::Lead(text.into()));
    }

    /// This and the blocks below are left out if they are empty.
    pub fn paragraph<T: Into<Arg>>(&mut self, sentences: impl IntoIterator<Item = T>) {
        let sentences: Vec<Arg> = sentences.into_iter().map(Into::into).collect();
        if !sentences.is_empty() {
            self.blocks.push(Block::Paragraph(Arg::Sentences(sentences)));
        }
    }

    pub fn list<T: Into<Line>>(&mut self, items: impl IntoIterator<Item = T>) {
        let items = to_lines(items);
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    pub fn fields(&mut self, fields: impl IntoIterator<Item = (Phrase, Vec<Line>)>) {
        let fields: Vec<_> = fields.into_iter().filter(|(_, lines)| !lines.is_empty()).collect();
        if !fields.is_empty() {
            self.blocks.push(Block::Fields(fields));
        }
    }

    pub fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }
}

pub fn to_lines<T: Into<Line>>(texts: impl IntoIterator<Item = T>) -> Vec<Line> {
    texts.into_iter().map(Into::into).collect()
}

/// The pieces of a text, each with whether it is code. A backtick without a partner is just a character.
pub fn spans(text: &str) -> Vec<(&str, bool)> {
    match text.matches('`').count() % 2 {
        0 => text
            .split('`')
            .enumerate()
            .map(|(index, piece)| (piece, index % 2 == 1))
            .filter(|(piece, _)| !piece.is_empty())
            .collect(),
        _ => vec![(text, false)],
    }
}
