//! `mqdoctor report`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::load::{self, ReadFlags};
use super::output::{Format, OutputFlags, offering};
use super::probe_results;
use crate::diagnose::Diagnosis;
use crate::model::NameKind;
use crate::pipeline::Analysis;
use crate::read::Wanted;
use crate::render;
use crate::report::sections;

const FORMATS: &[Format] = &[Format::Markdown, Format::Html, Format::Text, Format::Json];

/// Write the incident summary: markdown, or one HTML page with charts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor report logs/ -o incident.md\n  mqdoctor report logs/ --redact -o incident.html"
)]
#[command(mut_arg("format", offering(FORMATS)))]
pub struct Arguments {
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host; two probe results
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(Arguments { paths, read, output }: &Arguments) -> Result<()> {
    let format = output.format(FORMATS)?;
    // Looking into every archive would read it twice.
    let is_saved_text =
        |path: &Path| path.is_file() && path.extension().is_some_and(|ending| ending == "json" || ending == "txt");
    let (probes, logs) = probe_results::among(load::arguments(paths), output, is_saved_text)?;
    let probes = probe_results::compared(probes)?;
    if probes.is_some() && (logs.is_empty() || format == Format::Json) {
        bail!("probe results go beside logs, in a report that is not JSON. By themselves, use `mqdoctor diff`");
    }
    let wanted = Wanted { whole_incidents: true, ..Wanted::default() };
    let Analysis { observations, diagnosis } = load::load(&logs, read, output, wanted)?;
    let compose =
        |diagnosis: &Diagnosis| render::report::document(diagnosis, sections(observations, diagnosis), probes.as_ref());
    let names = Vec::from_iter(
        probes.iter().flat_map(|probes| [&probes.a, &probes.b]).map(|name| (name.as_str(), NameKind::Host)),
    );
    output.show(format, diagnosis, &output.words(Some(observations.cluster), &names)?, compose)
}
