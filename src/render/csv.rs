//! Rows as CSV that a spreadsheet opens as data.

use std::io::{self, Write};

use crate::sql::Cell;
use crate::text::printable;

pub struct CsvWriter<W: Write>(csv::Writer<W>, csv::ByteRecord);

impl<W: Write> CsvWriter<W> {
    pub fn new<'a>(out: W, columns: impl IntoIterator<Item = &'a str>) -> io::Result<Self> {
        let mut writer = Self(csv::Writer::from_writer(out), csv::ByteRecord::new());
        writer.row(columns.into_iter().map(|name| Cell::Text(name.into())))?;
        Ok(writer)
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        let Self(writer, record) = self;
        record.clear();
        for cell in cells {
            match cell {
                Cell::Null => record.push_field(b""),
                Cell::Text(text) => record.push_field(as_data(printable(&text)).as_bytes()),
                other => record.push_field(printable(&other.to_string()).as_bytes()),
            }
        }
        writer.write_byte_record(record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A spreadsheet takes text that begins like a formula for one, unless an apostrophe comes first.
fn as_data(text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
