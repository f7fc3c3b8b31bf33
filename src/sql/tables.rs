//! The tables that a query can read, and their columns.

use std::collections::BTreeMap;

use serde::Serialize;

use super::rows::ColumnType::{Integer, Text, Time};
use super::rows::{ColumnType, EVENT_COLUMNS};
use crate::phrase::{Phrase, phrase};

pub type Columns = &'static [(&'static str, ColumnType)];

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Table {
    Events,
    Minutes,
    Topics,
    Notices,
}

const MINUTE_COLUMNS: Columns = &[
    ("host", Text),
    ("minute", Time),
    ("puts", Integer),
    ("put_bytes", Integer),
    ("get_bytes", Integer),
    ("timed_puts", Integer),
    ("puts_over_10ms", Integer),
    ("puts_over_100ms", Integer),
    ("puts_over_200ms", Integer),
    ("puts_over_1s", Integer),
    ("stall_ms", Integer),
    ("gc_ms", Integer),
    ("gc_pauses", Integer),
    ("errors", Integer),
];

const TOPIC_COLUMNS: Columns = &[
    ("host", Text),
    ("minute", Time),
    ("topic", Text),
    ("group", Text),
    ("puts", Integer),
    ("put_bytes", Integer),
    ("gets", Integer),
    ("get_bytes", Integer),
    ("behind_bytes", Integer),
];

const NOTICE_COLUMNS: Columns = &[
    ("host", Text),
    ("id", Text),
    ("rating", Text),
    ("level", Text),
    ("count", Integer),
    ("wording", Text),
    ("meaning", Text),
    ("check", Text),
    ("first", Time),
    ("last", Time),
    ("file", Text),
    ("line", Integer),
];

impl Table {
    pub fn columns(self) -> Columns {
        match self {
            Self::Events => &EVENT_COLUMNS,
            Self::Minutes => MINUTE_COLUMNS,
            Self::Topics => TOPIC_COLUMNS,
            Self::Notices => NOTICE_COLUMNS,
        }
    }

    /// Each column has an attribute in it.
    fn about(self) -> Phrase {
        match self {
            Self::Events => phrase!("table-events"),
            Self::Minutes => phrase!("table-minutes"),
            Self::Topics => phrase!("table-topics"),
            Self::Notices => phrase!("table-notices"),
        }
    }
}

#[derive(Serialize)]
pub struct TableColumns {
    pub table: &'static str,
    pub about: Phrase,
    pub columns: Vec<&'static str>,
    /// By column.
    pub meanings: BTreeMap<&'static str, Phrase>,
}

pub fn describe() -> Vec<TableColumns> {
    let described = |table: &Table| {
        let columns = Vec::from_iter(table.columns().iter().map(|(name, _)| *name));
        let meanings = columns.iter().map(|name| (*name, table.about().attribute(name))).collect();
        TableColumns { table: table.into(), about: table.about(), columns, meanings }
    };
    <Table as strum::VariantArray>::VARIANTS.iter().map(described).collect()
}
