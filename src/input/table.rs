//! An export as a table, in whichever way a log store or a spreadsheet saved it.

use std::ops::Range;

use memchr::{memchr, memrchr_iter};
use simd_csv::ZeroCopyReaderBuilder;

use super::fields::{Column, Field, Fields, Provenance};
use super::lines::{Decoder, date_in, decode};
use super::peeled::Peeled;
use super::prefixes::is_name;
use crate::time::Stamp;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A title, a remark or Excel's `sep=;` may stand above the titles of the columns.
const MOST_LINES_ABOVE: usize = 10;

/// Enough to tell what a column holds, even if a stack trace is among them.
const SAMPLE_ROWS: usize = 40;
/// Longer than the name of any field.
const LONGEST_TITLE: usize = 200;

pub struct Table {
    delimiter: u8,
    columns: Vec<Option<Column>>,
}

impl Table {
    /// The table that a file begins with, and where its rows do.
    pub fn detect(head: &[u8]) -> Option<(Self, usize)> {
        let from = |start: usize| {
            let (table, titles) =
                DELIMITERS.into_iter().find_map(|delimiter| Self::by_cells(&head[start..], delimiter))?;
            Some((table, start + titles))
        };
        let above = head.split_inclusive(|byte| *byte == b'\n').take(MOST_LINES_ABOVE);
        let mut starts = above.take_while(|line| Stamp::of_line(line).is_none()).scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        Self::by_titles(head).or_else(|| from(0)).or_else(|| starts.find_map(from))
    }

    fn by_titles(head: &[u8]) -> Option<(Self, usize)> {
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
        Some(Self { delimiter, columns }).filter(Self::has_messages)
    }

    /// A table with no usual title for its messages, or with no titles. The messages are the cells that hold log lines.
    fn by_cells(head: &[u8], delimiter: u8) -> Option<(Self, usize)> {
        let first_line = head.split_inclusive(|byte| *byte == b'\n').next()?;
        let has_titles = !first_line.contains(&b':') && first_line.contains(&delimiter);
        if !has_titles && !begins_with_a_cell_of_time(first_line, delimiter) {
            return None;
        }
        let whole_rows = &head[..Self::last_row_end(head)?];
        if whole_rows.split(|byte| *byte == b'\n').take(2).any(|row| has_delimiter_in_its_stamp(row, delimiter)) {
            return None;
        }
        let reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(whole_rows);
        // The reader refuses rows of unequal length, as the lines of a log are.
        let rows: Vec<_> = reader.into_records().take(SAMPLE_ROWS).collect::<Result<_, _>>().ok()?;
        let column = |(index, first): (usize, &str)| {
            let holds =
                |is_so: fn(&str) -> bool| 2 * rows.iter().filter(|row| is_so(&row[index])).count() >= rows.len();
            match Column::titled(first) {
                Some(titled) if has_titles => Some(titled),
                _ if holds(is_only_a_stamp) => Some(Column::guessed(Field::Time)),
                _ if holds(|cell| date_in(cell).is_some()) => Some(Column::guessed(Field::Message)),
                _ => (!has_titles && holds(is_a_host_name)).then(|| Column::guessed(Field::Host)),
            }
        };
        let table = Self { delimiter, columns: rows.first()?.iter().enumerate().map(column).collect() };
        table.has_messages().then_some((table, if has_titles { first_line.len() } else { 0 }))
    }

    fn has_messages(&self) -> bool {
        self.columns.iter().flatten().any(|column| column.field == Field::Message)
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
    pub fn for_each_row(&self, rows: &[u8], mut take: impl FnMut(Range<usize>, &Peeled<'_>)) {
        let mut table =
            ZeroCopyReaderBuilder::new().delimiter(self.delimiter).has_headers(false).flexible(true).from_reader(rows);
        let (mut provenance, of_all_rows) = (Provenance::default(), Decoder::of(rows));
        let mut rewritten = vec![String::new(); self.columns.len()];
        let after_line_ends = |at: usize| at + rows[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        while let start = after_line_ends(rows.len().min(table.position() as usize))
            && let Ok(Some(row)) = table.read_byte_record()
        {
            let decoder = of_all_rows.of_a_copy(row.as_slice(), start);
            let mut fields = Fields::default();
            for ((index, column), room) in self.columns.iter().enumerate().zip(&mut rewritten) {
                let Some((column, cell)) = column.and_then(|column| Some((column, row.unquote(index)?))) else {
                    continue;
                };
                let is_quoted = row.get(index).is_some_and(|written| written.len() > cell.len());
                let text = match decoder.checked(cell) {
                    Some(text) if !is_quoted || memchr(b'"', cell).is_none() => text,
                    _ => {
                        *room = decode(&row.unescape(index).unwrap_or_default()).into_owned();
                        room
                    }
                };
                // A message's indent marks a stack frame. Elsewhere a space is only padding after the delimiter.
                fields.add_text(Some(column), if column.field == Field::Message { text } else { text.trim_ascii() });
            }
            fields.write_provenance(&mut provenance);
            let end = after_line_ends(rows.len().min(start + row.as_slice().len()));
            if let Some(peeled) = &fields.peeled(&provenance) {
                take(start..end, peeled);
            }
        }
    }
}

/// The comma before a log's milliseconds belongs to its stamp.
fn begins_with_a_cell_of_time(line: &[u8], delimiter: u8) -> bool {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    Stamp::at_start(line).is_some_and(|(_, end)| line.get(end).is_some_and(|next| [delimiter, b'"'].contains(next)))
}

/// A table would have quoted a cell with `14:05:09,417` in it.
fn has_delimiter_in_its_stamp(line: &[u8], delimiter: u8) -> bool {
    let up_to_its_end = Stamp::of_line(line).map_or(&[][..], |(_, end)| &line[..end]);
    matches!(up_to_its_end, [.., before_millis, _, _, _] if *before_millis == delimiter)
        && !up_to_its_end.contains(&b'"')
}

fn is_only_a_stamp(cell: &str) -> bool {
    Stamp::at_start(cell.as_bytes()).is_some_and(|(_, length)| length == cell.len())
}

/// A level has no small letter, and a path or a message has other signs.
fn is_a_host_name(cell: &str) -> bool {
    is_name(cell) && !cell.bytes().all(|byte| byte.is_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::peeled::Label;

    fn label_of<'a>(row: &Peeled<'a>) -> Label<'a> {
        Label::of_key(row.envelope.source.unwrap())
    }

    #[test]
    fn columns_are_known_by_their_cells_where_their_titles_do_not_say() {
        let row = "2024-03-12T06:05:09Z,INFO,mq-1,2024-03-12 14:05:09 INFO main - x\n";
        for titles in [
            "",
            "when,level,agent.hostname,_raw\n",
            "My logs\nwhen,level,host,entry\n",
            "时间,级别,Pod Name,日志内容\n",
        ] {
            let file = format!("{titles}{row}{row}");
            let ((table, start), mut rows) = (Table::detect(file.as_bytes()).unwrap(), Vec::new());
            let take = |_, row: &Peeled<'_>| rows.push(format!("{:?} {}", label_of(row).machine(), row.text));
            table.for_each_row(&file.as_bytes()[start..], take);
            assert_eq!(rows, ["Some(\"mq-1\") 2024-03-12 14:05:09 INFO main - x"; 2], "{titles}");
        }
    }

    #[test]
    fn a_log_with_delimiters_in_its_lines_is_no_table() {
        for log in [
            "2024-03-12 14:05:09|INFO|main|started
2024-03-12 14:05:10|INFO|main|ready
",
            "2024-03-12 14:05:09,403 INFO sent
%5|1710223509.898|REQTMOUT| timed out (after 15 ms, timeout #0)
",
            "Kafka log\nfrom kafka-1, rack 2\n[2024-03-12 14:05:09,113] INFO one\n[2024-03-12 14:05:09,114] INFO two\n",
            "Starting, please wait
2024-03-12 14:05:09.113 INFO one, two
2024-03-12 14:05:09.114 INFO three
",
        ] {
            assert!(Table::detect(log.as_bytes()).is_none(), "{log}");
        }
    }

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
        table.for_each_row(b"started, mq-1\n", |_, row| pods.extend(label_of(row).pod.map(String::from)));
        assert_eq!(pods, ["mq-1"]);
    }

    #[test]
    fn a_table_is_not_cut_inside_a_cell() {
        assert_eq!(Table::last_row_end(b"a,\"one\ntwo\"\nb,\"three\nfour"), Some(12));
    }
}
