//! `mqdoctor stats`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;

use super::load::{self, ReadFlags};
use super::output::{Format, OutputFlags, TABLE_FORMATS, offering, say};
use super::values;
use crate::pipeline::Analysis;
use crate::read::Wanted;
use crate::render::{self, CsvWriter};
use crate::sql::{By, Cell, throughput};
use crate::time::Millis;

/// Show RocketMQ's throughput from stats.log, by broker, topic or group
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mqdoctor stats logs/ --by topic\n  mqdoctor stats logs/ --every 1h -o load.csv")]
#[command(mut_arg("format", offering(TABLE_FORMATS)))]
pub struct Arguments {
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What a row stands for. A group's row sets what it fetched against what was written to its topics
    #[arg(long, value_name = "WHAT", default_value = "broker")]
    by: By,
    /// A row for each period of this length, such as 10m, 1h or 1d
    #[arg(long, value_name = "LENGTH", value_parser = values::whole_minutes)]
    every: Option<Millis>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(Arguments { paths, by, every, read, output }: &Arguments) -> Result<()> {
    let format = output.format(TABLE_FORMATS)?;
    let wanted = Wanted { topics: *by != By::Broker, ..Wanted::default() };
    let Analysis { observations, diagnosis } = load::load(&load::arguments(paths), read, output, wanted)?;
    let result = throughput(observations.cluster, *by, *every)?;
    let words = output.words(Some(observations.cluster), &[])?;
    if !matches!(format, Format::Csv | Format::Jsonl) {
        return output.show(format, &result, &words, |all| render::throughput::document(all, diagnosis.zone_name()));
    }
    result.missing.iter().filter(|_| !output.quiet).for_each(|sentence| say(&words.phrase(sentence)));
    let mut rows: Vec<Value> = result.rows.iter().map(serde_json::to_value).collect::<Result<_, _>>()?;
    rows.iter_mut().for_each(|row| words.finish_data(row));
    let objects = Vec::from_iter(rows.iter().filter_map(Value::as_object));
    match (format, objects.first()) {
        (Format::Csv, Some(first)) => output.write(|out| {
            let mut csv = CsvWriter::new(out, first.keys().map(String::as_str))?;
            objects.iter().try_for_each(|row| csv.row(row.values().map(Cell::from)))?;
            csv.finish()
        }),
        _ => output.write_json_lines(objects.iter()),
    }
}
