//! The tables `events` and `notices`, which are lists of rows.

use polars::prelude::*;
use rayon::prelude::*;
use serde_json::Value;

use super::cell::Cell;
use super::rows::{ColumnType, EventRow, in_order};
use crate::cluster::Cluster;
use crate::diagnose::NoticeReport;
use crate::model::Event;
use crate::products::Observations;
use crate::time::{Instant, Moment};

/// The table of events is wide, and most columns are empty for long stretches. Those stretches share their memory.
const ROWS_IN_A_CHUNK: usize = 4096;

/// The columns that a query reads.
pub type Wanted<'a> = &'a [(&'static str, ColumnType)];

pub fn data_type(kind: ColumnType) -> DataType {
    match kind {
        ColumnType::Text => DataType::String,
        ColumnType::Time => DataType::Datetime(TimeUnit::Milliseconds, None),
        ColumnType::Integer => DataType::Int64,
        ColumnType::Float => DataType::Float64,
        ColumnType::Boolean => DataType::Boolean,
    }
}

/// Times are wall times in the zone of the output, so that `'2026-03-12 14:00'` means what it does elsewhere.
pub fn local_millis(cluster: &Cluster, at: Instant) -> Option<i64> {
    at.is_dated().then(|| cluster.moment(at, true).local.0)
}

pub fn time_column(name: &str, millis: impl Iterator<Item = Option<i64>>) -> Column {
    Int64Chunked::from_iter_options(name.into(), millis).into_datetime(TimeUnit::Milliseconds, None).into_column()
}

pub fn events(observations: &Observations<'_>, wanted: Wanted<'_>, most_rows: usize) -> PolarsResult<DataFrame> {
    let cluster = observations.cluster;
    let mut events = in_order(observations);
    events.truncate(most_rows);
    let empty = empty_columns(wanted, ROWS_IN_A_CHUNK);
    let chunk = |events: &[(&Event, &str)]| {
        let mut cells = Cells::new(wanted);
        for (event, host) in events {
            let row = EventRow::of(cluster, event, host);
            cells.add("host", || row.host.into());
            cells.add("start", || local_millis(cluster, row.start.at).into());
            cells.add("end", || local_millis(cluster, row.end.at).into());
            cells.add("local_time", || row.local_time.into());
            cells.add("duration_ms", || row.duration_ms.into());
            cells.add("file", || row.file.into());
            cells.add("line", || row.line.into());
            cells.end_row(serde_json::to_value(row.kind).map_err(std::io::Error::from)?);
        }
        cells.into_frame(&empty)
    };
    let chunks: Vec<DataFrame> = events.par_chunks(ROWS_IN_A_CHUNK).map(chunk).collect::<PolarsResult<_>>()?;
    let mut frame = chunk(&[])?;
    chunks.into_iter().try_for_each(|chunk| frame.vstack_mut_owned(chunk).map(drop))?;
    Ok(frame)
}

/// `finish` puts phrases into words.
pub fn notices(notices: &[NoticeReport], wanted: Wanted<'_>, finish: impl Fn(&mut Value)) -> PolarsResult<DataFrame> {
    let time = |moment: Option<Moment>| moment.map(|moment| moment.local.0).into();
    let mut cells = Cells::new(wanted);
    for notice in notices {
        let mut fields = serde_json::to_value(notice).map_err(std::io::Error::from)?;
        finish(&mut fields);
        (fields["first"], fields["last"]) = (time(notice.first), time(notice.last));
        cells.end_row(fields);
    }
    cells.into_frame(&empty_columns(wanted, notices.len()))
}

fn empty_columns(wanted: Wanted<'_>, rows: usize) -> Vec<Series> {
    wanted.iter().map(|(name, kind)| Series::full_null((*name).into(), rows, &data_type(*kind))).collect()
}

/// For each wanted column, the cells that are not null, each with its row.
struct Cells<'a> {
    wanted: Wanted<'a>,
    by_column: foldhash::HashMap<&'static str, Vec<(usize, Value)>>,
    rows: usize,
}

impl<'a> Cells<'a> {
    fn new(wanted: Wanted<'a>) -> Self {
        Self { wanted, by_column: wanted.iter().map(|(name, _)| (*name, Vec::new())).collect(), rows: 0 }
    }

    fn add(&mut self, column: &str, value: impl FnOnce() -> Value) {
        if let Some(cells) = self.by_column.get_mut(column) {
            cells.extend(Some((self.rows, value())).filter(|(_, value)| !value.is_null()));
        }
    }

    fn end_row(&mut self, last_fields: Value) {
        if let Value::Object(fields) = last_fields {
            fields.into_iter().for_each(|(column, value)| self.add(&column, || value));
        }
        self.rows += 1;
    }

    fn into_frame(self, empty: &[Series]) -> PolarsResult<DataFrame> {
        let columns = self.wanted.iter().zip(empty).map(|((name, kind), empty)| match &self.by_column[name][..] {
            [] => empty.slice(0, self.rows).into_column(),
            cells => {
                let mut cells = cells.iter().peekable();
                column(name, *kind, (0..self.rows).map(|row| Some(&cells.next_if(|(own, _)| *own == row)?.1)))
            }
        });
        DataFrame::new(self.rows, columns.collect())
    }
}

fn column<'a>(name: &str, kind: ColumnType, cells: impl Iterator<Item = Option<&'a Value>>) -> Column {
    let text = |cell: &'a Value| match Cell::from(cell) {
        Cell::Text(text) => text,
        other => other.to_string().into(),
    };
    let title = name.into();
    match kind {
        ColumnType::Text => StringChunked::from_iter_options(title, cells.map(|cell| cell.map(text))).into_column(),
        ColumnType::Time => time_column(name, cells.map(|cell| cell?.as_i64())),
        ColumnType::Integer => Int64Chunked::from_iter_options(title, cells.map(|cell| cell?.as_i64())).into_column(),
        ColumnType::Float => Float64Chunked::from_iter_options(title, cells.map(|cell| cell?.as_f64())).into_column(),
        ColumnType::Boolean => {
            BooleanChunked::from_iter_options(title, cells.map(|cell| cell?.as_bool())).into_column()
        }
    }
}
