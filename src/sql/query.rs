//! SQL over the tables. Each is built only when polars asks for it, and then only the columns and rows that it wants.

use std::any::Any;

use polars::prelude::*;
use polars::sql::SQLContext;
use serde_json::Value;
use strum::VariantArray;

use super::complaint::complaint;
use super::frames::{data_type, events, notices};
use super::minutes::{minutes, topics};
use super::result::Rows;
use super::statement::{file_function, in_a_fixed_order};
use super::tables::Table;
use crate::diagnose::Diagnosis;
use crate::phrase::{Phrase, phrase};
use crate::products::Observations;

/// What is done to a row before a query sees it, so that no expression can bring back a name that is to be hidden.
pub trait Wording: Send + Sync {
    fn hides_names(&self) -> bool;
    /// Puts the phrases of an object into words, and hides its names.
    fn finish(&self, object: &mut Value);
}

pub fn query(
    sql: &str,
    observations: &'static Observations<'static>,
    diagnosis: &'static Diagnosis,
    wording: Arc<dyn Wording>,
) -> Result<Rows, Phrase> {
    if let Some(function) = file_function(sql) {
        return Err(phrase!("query-reads-no-files", function));
    }
    let scans = Table::VARIANTS.iter().map(|&table| Scan { table, observations, diagnosis, wording: wording.clone() });
    run(sql, scans).map(Rows).map_err(|error| complaint(sql, &error))
}

fn run(sql: &str, scans: impl Iterator<Item = Scan>) -> PolarsResult<DataFrame> {
    let mut context = SQLContext::new();
    for scan in scans {
        let name = scan.table.into();
        context.register(name, LazyFrame::anonymous_scan(Arc::new(scan), ScanArgsAnonymous::default())?);
    }
    let mut plan = context.execute(sql)?;
    let schema = plan.collect_schema()?;
    let sortable = schema.iter().filter(|(_, kind)| !kind.is_nested()).map(|(name, _)| name.as_str());
    if let Some(ordered) = in_a_fixed_order(sql, sortable) {
        plan = context.execute(&ordered)?;
    }
    plan.collect()
}

struct Scan {
    table: Table,
    observations: &'static Observations<'static>,
    diagnosis: &'static Diagnosis,
    wording: Arc<dyn Wording>,
}

impl AnonymousScan for Scan {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn allows_projection_pushdown(&self) -> bool {
        true
    }

    fn schema(&self, _rows_to_look_at: Option<usize>) -> PolarsResult<SchemaRef> {
        let fields = self.table.columns().iter().map(|(name, kind)| Field::new((*name).into(), data_type(*kind)));
        Ok(Arc::new(fields.collect()))
    }

    fn scan(&self, asked: AnonymousScanArgs) -> PolarsResult<DataFrame> {
        let Self { table, observations, diagnosis, wording } = self;
        let named = |name: &PlSmallStr| table.columns().iter().find(|(own, _)| name == own).copied();
        let wanted =
            asked.with_columns.map_or(table.columns().into(), |names| Vec::from_iter(names.iter().filter_map(named)));
        let most_rows = asked.n_rows.unwrap_or(usize::MAX);
        let frame = match table {
            Table::Events => self.with_names_hidden(events(observations, &wanted, most_rows)?),
            Table::Minutes => self.with_names_hidden(minutes(observations, diagnosis, &wanted)?),
            Table::Topics => self.with_names_hidden(topics(observations.cluster, &wanted)?),
            Table::Notices => notices(&diagnosis.notices, &wanted, |row| wording.finish(row)),
        };
        Ok(frame?.head(Some(most_rows)))
    }
}

impl Scan {
    fn with_names_hidden(&self, frame: DataFrame) -> PolarsResult<DataFrame> {
        let columns = frame.columns().iter().map(|column| {
            let Some(texts) = column.try_str().filter(|_| self.wording.hides_names()) else { return column.clone() };
            let name = column.name().as_str();
            let hidden = |text: &str| {
                let mut field = serde_json::json!({name: text});
                self.wording.finish(&mut field);
                field[name].as_str().map(str::to_owned)
            };
            StringChunked::from_iter_options(name.into(), texts.iter().map(|text| hidden(text?))).into_column()
        });
        DataFrame::new(frame.height(), columns.collect())
    }
}
