//! An export as a table, in whichever way a log store or a spreadsheet saved it.

use std::ops::Range;

use memchr::memrchr_iter;
use simd_csv::ZeroCopyReaderBuilder;

use super::fields::{Column, Field, Fields};
use super::lines::decode;
use super::peeled::Peeled;
use crate::time::Stamp;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A title, a remark or Excel's `sep=;` may stand above the titles of the columns.
const MOST_LINES_ABOVE: usize = 10;

/// Longer than the name of any field.
const LONGEST_TITLE: usize = 200;

pub struct Table {
    delimiter: u8,
    columns: Vec<Option<Column>>,
}

impl Table {
    /// The table that a file begins with, and where its rows do.
    pub fn detect(head: &[u8]) -> Option<(Self, usize)> {
        let mut end = 0;
        head.split_inclusive(|byte| *byte == b'\n').take(MOST_LINES_ABOVE).find_map(|line| {
            let is_first = end == 0;
            end += line.len();
            let has_no_stamp = Stamp::of_line(line).is_none() && !line.starts_with(b"{");
            let table =
                DELIMITERS.into_iter().filter(|_| has_no_stamp).filter_map(|delimiter| Self::titled(line, delimiter));
            let table = table.max_by_key(Self::known_columns)?;
            // Further down, one word could be chance.
            (table.known_columns() > 1 || is_first && table.columns.len() > 1).then_some((table, end))
        })
    }

    fn titled(line: &[u8], delimiter: u8) -> Option<Self> {
        let titles = line.split(|byte| *byte == delimiter).take_while(|title| title.len() <= LONGEST_TITLE);
        let columns = Vec::from_iter(titles.map(|title| Column::titled(decode(title).trim().trim_matches('"'))));
        columns.iter().flatten().any(|column| column.field == Field::Message).then_some(Self { delimiter, columns })
    }

    fn known_columns(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    /// Where the last whole row ends. A line feed after an odd number of quotation marks is inside a cell.
    pub fn last_row_end(rows: &[u8]) -> Option<usize> {
        let (mut marks, mut end) = (bytecount::count(rows, b'"'), rows.len());
        memrchr_iter(b'\n', rows).find_map(|at| {
            (marks, end) = (marks - bytecount::count(&rows[at..end], b'"'), at);
            marks.is_multiple_of(2).then_some(at + 1)
        })
    }

    /// Gives each row that has a message, with its place among the bytes.
    pub fn for_each_row(&self, rows: &[u8], mut take: impl FnMut(Range<usize>, Peeled<'_>)) {
        let mut table =
            ZeroCopyReaderBuilder::new().delimiter(self.delimiter).has_headers(false).flexible(true).from_reader(rows);
        let (mut fields, mut end) = (Fields::default(), 0);
        while let Ok(Some(row)) = table.read_byte_record() {
            fields.clear();
            for (index, column) in self.columns.iter().enumerate().filter(|(_, column)| column.is_some()) {
                let Some(cell) = row.unescape(index) else { continue };
                let text = decode(&cell);
                // A message's indent marks a stack frame. Elsewhere a space is only padding after the delimiter.
                let is_message = column.is_some_and(|column| column.field == Field::Message);
                fields.add_text(*column, if is_message { &text } else { text.trim_ascii() });
            }
            let start = end + rows[end..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
            end = rows.len().min(table.position() as usize);
            fields.peeled().into_iter().for_each(|peeled| take(start.min(end)..end, peeled));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_titles_are_found_in_any_dialect() {
        for head in ["time,pod,message\n", "Time;Pod;Message\r\n", "My export\n\nsep=;\n\"pod\"\t\"MESSAGE\"\n"] {
            assert_eq!(Table::detect(format!("{head}a,b,c\n").as_bytes()).map(|(_, start)| start), Some(head.len()));
        }
        assert!(Table::detect(b"2024-03-12 14:05:09 INFO a\n2024-03-12 14:05:10 INFO of,message,kind\n").is_none());
    }

    #[test]
    fn a_space_after_the_delimiter_is_no_part_of_a_name() {
        let (table, _) = Table::detect(b"message, pod\n").unwrap();
        let mut pods = Vec::new();
        table.for_each_row(b"started, mq-1\n", |_, row| pods.extend(row.envelope.label.pod.map(String::from)));
        assert_eq!(pods, ["mq-1"]);
    }

    #[test]
    fn a_table_is_not_cut_inside_a_cell() {
        assert_eq!(Table::last_row_end(b"a,\"one\ntwo\"\nb,\"three\nfour"), Some(12));
    }
}
