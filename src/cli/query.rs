//! `mqdoctor query`.

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustix::process::{Resource, Signal, getrlimit, setrlimit};
use serde::Serializer;

use super::load::{self, ReadFlags};
use super::output::{DOCUMENT_OR_JSON, Format, OutputFlags, TABLE_FORMATS, offering};
use crate::phrase::phrase;
use crate::pipeline::Analysis;
use crate::read::Wanted;
use crate::render::{self, CsvWriter};
use crate::sql::{describe, has_a_join, query};

/// Nobody reads more in a terminal, and lining them up would take longer than the query.
const MOST_ROWS_LINED_UP: usize = 2000;
/// Set for the process that runs a query on behalf of another.
const IS_WATCHED: &str = "MQDOCTOR_WATCHED";

/// Run SQL over the tables events, minutes, topics and notices
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor query \"select host, max(duration_ms) from events where kind = 'slow-flush' group by host\" logs/\n  mqdoctor query --tables"
)]
#[command(mut_arg("format", offering(TABLE_FORMATS)))]
pub struct Arguments {
    /// A SELECT in the dialect of polars. Times are wall times in the output's zone
    #[arg(required_unless_present = "tables")]
    sql: Option<String>,
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host
    #[arg(required_unless_present = "tables", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// List the tables and say what each column holds
    #[arg(long)]
    tables: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(Arguments { sql, paths, tables, read, output }: &Arguments) -> Result<ExitCode> {
    let Some(sql) = sql.as_ref().filter(|_| !tables) else {
        let (format, words) = (output.format(DOCUMENT_OR_JSON)?, output.unredacted_words());
        output.show(format, &describe(), &words, |tables| render::tables::columns(tables))?;
        return Ok(ExitCode::SUCCESS);
    };
    if has_a_join(sql) && std::env::var_os(IS_WATCHED).is_none() {
        return run_watched();
    }
    let format = output.format(TABLE_FORMATS)?;
    let mentions = |table| sql.to_lowercase().contains(table);
    let wanted = Wanted { topics: mentions("topics"), every_event: mentions("events"), ..Wanted::default() };
    let Analysis { observations, diagnosis } = load::load(&load::arguments(paths), read, output, wanted)?;
    let words = Arc::new(output.words(Some(observations.cluster), &[])?);
    let result = query(sql, observations, diagnosis, words.clone())?;
    match format {
        Format::Csv => output.write(|out| {
            let mut csv = CsvWriter::new(out, result.columns())?;
            result.iter().try_for_each(|row| csv.row(row))?;
            csv.finish()
        }),
        Format::Jsonl => output.write_json_lines(result.objects()),
        Format::Json => output.write(|out| {
            serde_json::Serializer::pretty(&mut *out).collect_seq(result.objects())?;
            writeln!(out)
        }),
        Format::Text if result.count() > MOST_ROWS_LINED_UP => {
            output.write(|out| render::tables::write_with_tabs(out, &result))
        }
        _ => output.show(format, &(), &words, |()| render::tables::rows(&result)),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// A join can need any amount of memory, and a process that is refused it cannot go on. So another process runs the
/// query, with half of the machine's memory, and this one says what became of it.
fn run_watched() -> Result<ExitCode> {
    let machine = rustix::system::sysinfo();
    let half = machine.totalram * u64::from(machine.mem_unit) / 2;
    let mut limit = getrlimit(Resource::Data);
    limit.current = Some(limit.current.map_or(half, |lower| lower.min(half)));
    setrlimit(Resource::Data, limit).context("cannot limit the memory of the query")?;
    let mut watched = Command::new(std::env::current_exe()?);
    watched.args(std::env::args_os().skip(1)).env(IS_WATCHED, "1").env("RUST_BACKTRACE", "0");
    let status = watched.status().context("cannot start the query")?;
    match status.signal().and_then(Signal::from_named_raw) {
        Some(Signal::ABORT | Signal::KILL) => Err(phrase!("query-too-large").into()),
        _ => Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8))),
    }
}
