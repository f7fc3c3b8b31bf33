//! `mqdoctor probe`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use super::load::progress_bar;
use super::output::{DOCUMENT_OR_JSON, OutputFlags, offering, say};
use super::values;
use crate::model::NameKind;
use crate::probe::{Plan, Settings, Work};
use crate::render;

/// Test whether a disk is slow, the way RocketMQ writes to it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor probe /srv/rocketmq/store -o suspect.json\n  mqdoctor probe /srv/rocketmq/store --live --seconds 300"
)]
#[command(mut_arg("format", offering(DOCUMENT_OR_JSON)))]
pub struct Arguments {
    /// A directory on the disk to test
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// The size of the file
    #[arg(long, default_value = "1GiB", value_parser = values::size)]
    size: u64,
    /// How many times to fill the file and force it to disk
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..), conflicts_with = "live")]
    runs: u32,
    /// Imitate a live broker instead: small appends, and a flush every 500 ms
    #[arg(long)]
    live: bool,
    /// With --live, for how long
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..), requires = "live")]
    seconds: u32,
    /// With --live, appends a second
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..), requires = "live")]
    rate: u32,
    /// With --live, the size of an append
    #[arg(long, value_name = "SIZE", default_value = "1KiB", value_parser = values::size, requires = "live")]
    message_size: u64,
    /// Go ahead even if the file takes the disk past a broker's 85% or 90% mark
    #[arg(long)]
    ignore_marks: bool,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { directory, size, runs, live, seconds, rate, message_size, ignore_marks, output } = arguments;
    let format = output.format(DOCUMENT_OR_JSON)?;
    let work = match live {
        true => Work::Live {
            length: Duration::from_secs((*seconds).into()),
            appends_per_second: *rate,
            append_bytes: (*message_size).min(*size) as usize,
        },
        false => Work::Fill { runs: *runs },
    };
    let settings = Settings { directory: directory.clone(), size: *size, work, ignore_marks: *ignore_marks };
    let plan = Plan::check(&settings)?;
    let bar = if output.quiet {
        indicatif::ProgressBar::hidden()
    } else {
        progress_bar(plan.steps(), "Probing {wide_bar} {pos} of {len}")
    };
    if !output.quiet {
        plan.announcement().iter().for_each(|line| say(&output.unredacted_words().phrase(line)));
    }
    let result = plan.run(&mut || bar.inc(1));
    bar.finish_and_clear();
    output.show(
        format,
        &result?,
        &output.words(None, &[(&directory.to_string_lossy(), NameKind::Path)])?,
        render::probe::document,
    )
}
