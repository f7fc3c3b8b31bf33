//! The result of a query, row by row.

use chrono::DateTime;
use polars::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::cell::Cell;

pub struct Rows(pub(super) DataFrame);

type Cells<'a> = Box<dyn Iterator<Item = Cell<'a>> + 'a>;

impl Rows {
    pub fn columns(&self) -> Vec<&str> {
        self.0.columns().iter().map(|column| column.name().as_str()).collect()
    }

    pub fn count(&self) -> usize {
        self.0.height()
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<Cell<'_>>> {
        let mut columns = Vec::from_iter(self.0.columns().iter().map(|column| cells(column.as_materialized_series())));
        (0..self.count()).map(move |_| columns.iter_mut().map(|cells| cells.next().unwrap_or(Cell::Null)).collect())
    }

    /// Each row as a JSON object.
    pub fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        struct Object<'a>(Arc<[&'a str]>, Vec<Cell<'a>>);
        impl Serialize for Object<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().zip(&self.1))
            }
        }
        let columns = Arc::<[&str]>::from(self.columns());
        self.iter().map(move |row| Object(columns.clone(), row))
    }
}

/// The types of our own tables are read directly, which is many times quicker than the general way.
fn cells(column: &Series) -> Cells<'_> {
    fn each<'a, T: 'a>(values: impl Iterator<Item = Option<T>> + 'a, cell: fn(T) -> Cell<'a>) -> Cells<'a> {
        Box::new(values.map(move |value| value.map_or(Cell::Null, cell)))
    }
    let time = |millis| {
        DateTime::from_timestamp_millis(millis).map_or(Cell::Null, |at| Cell::Text(at.naive_utc().to_string().into()))
    };
    match column.dtype() {
        _ if column.null_count() == column.len() => Box::new(std::iter::empty()),
        _ if let Some(texts) = column.try_str() => each(texts.iter(), |text| Cell::Text(text.into())),
        _ if let Some(integers) = column.try_i64() => each(integers.iter(), Cell::Integer),
        _ if let Some(floats) = column.try_f64() => each(floats.iter(), number),
        _ if let Some(booleans) = column.try_bool() => each(booleans.iter(), Cell::Boolean),
        DataType::Datetime(TimeUnit::Milliseconds, None) if let Some(times) = column.try_datetime() => {
            each(times.physical().iter(), time)
        }
        _ => Box::new((0..column.len()).map(|row| column.get(row).map_or(Cell::Null, any_cell))),
    }
}

fn any_cell(value: AnyValue<'_>) -> Cell<'static> {
    match value {
        AnyValue::Null => Cell::Null,
        AnyValue::List(items) => {
            let items = cells(&items).chain(std::iter::repeat(Cell::Null)).take(items.len());
            Cell::Nested(Value::from_iter(items.filter_map(|item| serde_json::to_value(item).ok())).into())
        }
        _ if value.dtype().is_integer() => value.extract().map_or(Cell::Null, Cell::Integer),
        _ if value.dtype().is_float() || value.dtype().is_decimal() => value.extract().map_or(Cell::Null, number),
        _ => Cell::Text(value.to_string().into()),
    }
}

fn number<'a>(value: f64) -> Cell<'a> {
    const LARGEST_EXACT: f64 = 1e15;
    match value {
        _ if !value.is_finite() => Cell::Null,
        _ if value.fract() == 0.0 && value.abs() < LARGEST_EXACT => Cell::Integer(value as i64),
        _ => Cell::Float(value),
    }
}
