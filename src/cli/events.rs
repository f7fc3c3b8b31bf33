//! `mqdoctor events`.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::Value;

use super::load::{self, ReadFlags};
use super::output::{Format, OutputFlags, offering, say};
use super::values;
use crate::phrase::Arg;
use crate::read::Wanted;
use crate::render::{CsvWriter, plainly};
use crate::sql::{Cell, EVENT_COLUMNS, event_rows};

const FORMATS: &[Format] = &[Format::Jsonl, Format::Csv, Format::Json];

/// Print the parsed events, for jq, a spreadsheet or a database
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor events logs/ --kind slow-flush --host mq-2\n  mqdoctor events logs/ -o events.csv"
)]
#[command(mut_arg("format", offering(FORMATS)))]
pub struct Arguments {
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only events of these kinds
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    kind: Vec<String>,
    /// Only events that these hosts logged
    #[arg(long, value_name = "HOST,...", value_delimiter = ',')]
    host: Vec<String>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(Arguments { paths, kind: kinds, host: hosts, read, output }: &Arguments) -> Result<()> {
    let format = output.format(FORMATS)?;
    let wanted = Wanted { every_event: true, ..Wanted::default() };
    let observations = &load::load(&load::arguments(paths), read, output, wanted)?.observations;
    let known: BTreeSet<&str> = observations.cluster.files.iter().filter_map(|file| file.host.as_deref()).collect();
    if let Some(unknown) = hosts.iter().find(|host| !known.contains(host.as_str())) {
        bail!("--host {unknown} is none of {}", plainly(Arg::list(known)));
    }
    let words = output.words(Some(observations.cluster), &[])?;
    let mut seen: BTreeSet<String> = BTreeSet::new();
    let rows = event_rows(observations).filter(|row| hosts.is_empty() || hosts.iter().any(|host| host == row.host));
    let mut rows = rows.filter_map(|row| {
        let mut event = serde_json::to_value(row).ok()?;
        let kind = event["kind"].as_str()?;
        if !kinds.is_empty() && !seen.contains(kind) {
            seen.insert(kind.into());
        }
        if !kinds.is_empty() && !kinds.iter().any(|wanted| wanted == kind) {
            return None;
        }
        words.finish_data(&mut event);
        Some(event)
    });
    match format {
        Format::Csv => output.write(|out| write_csv(out, rows.by_ref())),
        Format::Json => output.write(|out| write_list(out, rows.by_ref())),
        _ => output.write_json_lines(rows.by_ref()),
    }?;
    if !kinds.is_empty() {
        // A reader that stops early, as `head` does, leaves kinds unseen.
        rows.for_each(drop);
    }
    for absent in kinds.iter().filter(|kind| !seen.contains(*kind) && !output.quiet) {
        let nearest = values::nearest(absent, seen.iter().map(String::as_str))
            .map_or(String::new(), |kind| format!(" The nearest that there is: {kind}."));
        say(&format!("warning: these logs have no event of the kind {absent}.{nearest}"));
    }
    Ok(())
}

fn write_csv(out: &mut dyn io::Write, events: impl Iterator<Item = Value>) -> io::Result<()> {
    let names = EVENT_COLUMNS.map(|(name, _)| name);
    let place_of: foldhash::HashMap<&str, usize> = names.into_iter().zip(0..).collect();
    let mut csv = CsvWriter::new(out, names)?;
    for event in events {
        let mut row = [const { Cell::Null }; EVENT_COLUMNS.len()];
        for (name, value) in event.as_object().into_iter().flatten() {
            if let Some(place) = place_of.get(name.as_str()) {
                row[*place] = value.into();
            }
        }
        csv.row(row)?;
    }
    csv.finish()
}

fn write_list(out: &mut dyn io::Write, events: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, "[")?;
    for (index, event) in events.enumerate() {
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, serde_json::to_string(&event)?)?;
    }
    writeln!(out, "\n]")
}
