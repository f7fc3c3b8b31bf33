//! What to show, without saying how. In any text, what stands between backticks is code.

use super::chart::Chart;

#[derive(Default)]
pub struct Document {
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(usize, String),
    /// The answer, which comes first.
    Lead(String),
    Paragraph(String),
    List(Vec<Line>),
    /// Lines under short labels.
    Fields(Vec<(String, Vec<Line>)>),
    Table(Table),
    /// Only HTML can show it.
    Chart(Chart),
}

pub enum Line {
    Text(String),
    Quote { place: String, text: String },
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

#[derive(Default)]
pub struct Table {
    pub header: Vec<String>,
    /// Which columns hold figures, and are set to the right.
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A title that ends in `>` is that of a column of figures.
    pub fn new<T: AsRef<str>>(titles: impl IntoIterator<Item = T>) -> Self {
        let column = |title: T| {
            title.as_ref().strip_suffix('>').map_or((title.as_ref().into(), false), |title| (title.into(), true))
        };
        let (header, numeric) = titles.into_iter().map(column).unzip();
        Self { header, numeric, rows: Vec::new() }
    }

    pub fn row<T: Into<Cell>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

pub struct Cell {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Doubtful,
    Bad,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), tone: Tone::Plain }
    }
}

impl Document {
    pub fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.blocks.push(Block::Heading(level, text.into()));
    }

    pub fn lead(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Lead(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.extend(Some(text.into()).filter(|text| !text.is_empty()).map(Block::Paragraph));
    }

    pub fn list<T: Into<Line>>(&mut self, lines: impl IntoIterator<Item = T>) {
        let lines: Vec<Line> = lines.into_iter().map(Into::into).collect();
        self.blocks.extend((!lines.is_empty()).then_some(Block::List(lines)));
    }

    /// Labels without lines are left out.
    pub fn fields<'a>(&mut self, fields: impl IntoIterator<Item = (&'a str, Vec<Line>)>) {
        let fields: Vec<_> = fields
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .map(|(label, lines)| (label.into(), lines))
            .collect();
        self.blocks.extend((!fields.is_empty()).then_some(Block::Fields(fields)));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }

    /// Changes every text in the document.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut String)) {
        let line = |line: &mut Line, change: &mut dyn FnMut(&mut String)| match line {
            Line::Text(text) => change(text),
            Line::Quote { place, text } => [place, text].into_iter().for_each(change),
        };
        for block in &mut self.blocks {
            match block {
                Block::Heading(_, text) | Block::Lead(text) | Block::Paragraph(text) => change(text),
                Block::List(lines) => lines.iter_mut().for_each(|each| line(each, change)),
                Block::Fields(fields) => {
                    fields.iter_mut().flat_map(|(_, lines)| lines).for_each(|each| line(each, change))
                }
                Block::Table(table) => table
                    .header
                    .iter_mut()
                    .chain(table.rows.iter_mut().flatten().map(|cell| &mut cell.text))
                    .for_each(&mut *change),
                Block::Chart(chart) => chart.texts().for_each(&mut *change),
            }
        }
    }
}

pub fn lines<T: Into<Line>>(texts: impl IntoIterator<Item = T>) -> Vec<Line> {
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

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_uppercase().chain(characters).collect()).unwrap_or_default()
}
