//! `mqdoctor diagnose`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::collect;
use super::load::{self, ReadFlags};
use super::output::{DOCUMENT_OR_JSON, FAILURE, Format, OutputFlags, offering, say};
use crate::diagnose::Verdict;
use crate::phrase::phrase;
use crate::pipeline::Analysis;
use crate::read::Wanted;
use crate::render;
use crate::text::printable;

/// Say which host is at fault, why, and what to do next
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor diagnose logs/\n  mqdoctor diagnose mq-1.tgz mq-2.tgz app=order-service.log\n  mqdoctor diagnose ~/logs /dev/shm --since 1h --fail-on faulty"
)]
#[command(mut_arg("format", offering(DOCUMENT_OR_JSON)))]
pub struct Arguments {
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host [default: this host's logs]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit with 1 if a host's verdict, or that of a group with a finding, is this or worse; with --quiet, print only a line for each
    #[arg(long, value_name = "VERDICT")]
    fail_on: Option<Threshold>,
    /// Add what the first screen leaves out: every host, the test against chance, routine messages
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Threshold {
    Faulty,
    Warning,
    Unknown,
}

/// `whole` is the command line whose help is shown if there is nothing to read.
pub fn run(arguments: &Arguments, mut whole: clap::Command) -> Result<ExitCode> {
    let Arguments { paths, fail_on, verbose, read, output } = arguments;
    let format = output.format(DOCUMENT_OR_JSON)?;
    let scratch = paths
        .is_empty()
        .then(tempfile::tempdir)
        .transpose()
        .context("cannot make a temporary directory. Give a PATH")?;
    let inputs = match &scratch {
        Some(scratch) => collect::on_this_host(read.since, output, scratch.path())?,
        None => load::arguments(paths),
    };
    if inputs.is_empty() {
        say(&format!(
            "{}\n{}",
            whole.render_help(),
            output.unredacted_words().phrase(&phrase!("no-logs-on-this-host"))
        ));
        return Ok(ExitCode::from(FAILURE));
    }
    let wanted = Wanted { whole_incidents: true, ..Wanted::default() };
    let Analysis { observations, diagnosis } = load::load(&inputs, read, output, wanted)?;
    let words = output.words(Some(observations.cluster), &[])?;
    let limit = fail_on.map(|threshold| match threshold {
        Threshold::Faulty => Verdict::Faulty,
        Threshold::Warning => Verdict::Warning,
        Threshold::Unknown => Verdict::Unknown,
    });
    let alarms = limit.map_or(Vec::new(), |limit| render::alarms(diagnosis, limit));
    if limit.is_some() && output.quiet && format == Format::Text {
        output.write(|out| alarms.iter().try_for_each(|alarm| writeln!(out, "{}", printable(&words.phrase(alarm)))))?;
    } else {
        output.show(format, diagnosis, &words, |diagnosis| render::diagnosis::document(diagnosis, *verbose))?;
    }
    Ok(ExitCode::from(u8::from(!alarms.is_empty())))
}
