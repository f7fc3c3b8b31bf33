//! `mqdoctor timeline`.

use std::path::PathBuf;

use anyhow::Result;

use super::load::{self, ReadFlags};
use super::output::{DOCUMENT_OR_JSON, Format, OutputFlags, offering};
use crate::pipeline::Analysis;
use crate::read::Wanted;
use crate::render;
use crate::report::{Clients, timeline};

/// A few screens. Longer logs are folded harder, and --since and --until look closer.
const MOST_ENTRIES: usize = 200;

/// Show what happened in order, a column for each host
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mqdoctor timeline logs/ --since \"2026-03-12 14:00\"")]
#[command(mut_arg("format", offering(DOCUMENT_OR_JSON)))]
pub struct Arguments {
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(Arguments { paths, read, output }: &Arguments) -> Result<()> {
    let format = output.format(DOCUMENT_OR_JSON)?;
    let Analysis { observations, diagnosis } = load::load(&load::arguments(paths), read, output, Wanted::default())?;
    let clients = if format == Format::Json { Clients::Apart } else { Clients::Folded };
    let entries = timeline(observations, diagnosis, None, clients, observations.cluster.window, MOST_ENTRIES);
    let words = output.words(Some(observations.cluster), &[])?;
    output.show(format, &entries, &words, |entries| render::timeline::document(entries, diagnosis.zone_name()))
}
