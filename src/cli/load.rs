//! From the paths and reading flags to an analysis: the first half of every command that reads logs.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{OutputFlags, say};
use super::rules::RulesFlag;
use super::values::{self, ZoneFlag};
use crate::cluster::{Bound, Cluster, LogFile, Process, TimeSettings, ZoneFlags};
use crate::input::{self, Argument, Source};
use crate::phrase::{Arg, Phrase, phrase};
use crate::pipeline::{Analysis, analyse};
use crate::read::Wanted;
use crate::render::Words;
use crate::text::printable;
use crate::time::{Span, Zone};

/// Anything quicker is done before a bar could be read.
const PROGRESS_AFTER: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

const MOST_WARNINGS: usize = 10;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Reading")]
pub struct ReadFlags {
    /// Only from this time on: 14:00 or "2026-03-12 14:00" in the output's zone, with an offset, or 1h for the last hour
    #[arg(long, value_name = "TIME", value_parser = values::bound)]
    pub since: Option<Bound>,
    /// Only before this time
    #[arg(long, value_name = "TIME", value_parser = values::bound)]
    until: Option<Bound>,
    /// Only ten minutes either side of this time
    #[arg(long, value_name = "TIME", value_parser = values::bound, conflicts_with_all = ["since", "until"])]
    around: Option<Bound>,
    /// The zone of stamps that nothing else places; GLOB=ZONE forces the files that match
    #[arg(long, value_name = "[GLOB=]ZONE", value_parser = values::zone_flag, allow_hyphen_values = true)]
    tz: Vec<ZoneFlag>,
    /// The zone of the output [default: the brokers' own]
    #[arg(long, value_name = "ZONE", value_parser = values::zone, allow_hyphen_values = true)]
    display_tz: Option<Zone>,
    #[command(flatten)]
    pub rules: RulesFlag,
    /// How many threads read and diagnose [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn arguments(paths: &[PathBuf]) -> Vec<Argument> {
    paths.iter().map(|path| Argument::parse(path)).collect()
}

/// Fails if there is nothing to work on, and says what was looked at.
pub fn load(
    arguments: &[Argument],
    flags: &ReadFlags,
    output: &OutputFlags,
    wanted: Wanted,
) -> Result<&'static Analysis> {
    let sources = input::discover(arguments)?;
    load_sources(&sources, arguments, flags, output, wanted)
}

pub fn load_sources(
    sources: &[Source],
    arguments: &[Argument],
    flags: &ReadFlags,
    output: &OutputFlags,
    wanted: Wanted,
) -> Result<&'static Analysis> {
    output.protect(sources)?;
    let analysis = run_pipeline(sources, flags, output, wanted)?;
    let cluster = analysis.observations.cluster;
    if cluster.with_logs().next().is_none() && cluster.lags.is_empty() {
        return Err(nothing_found(arguments, cluster, &output.unredacted_words()).into());
    }
    // A broker that has logged nothing up to now is news, and no mistake of the user's.
    let has_a_silent_broker =
        cluster.now.is_some() && cluster.with_logs().any(|(_, process)| process.role().is_broker());
    if cluster.window != Span::ALWAYS
        && !has_a_silent_broker
        && cluster.span().is_none()
        && cluster.processes.iter().all(Process::is_silent)
    {
        return Err(
            phrase!("nothing-in-the-period", period = cluster.logged.and_then(|all| cluster.period(all))).into()
        );
    }
    warn(cluster, output);
    Ok(analysis)
}

pub fn run_pipeline(
    sources: &[Source],
    flags: &ReadFlags,
    output: &OutputFlags,
    wanted: Wanted,
) -> Result<&'static Analysis> {
    let mut zones = ZoneFlags::default();
    for flag in flags.tz.iter().cloned() {
        match flag {
            ZoneFlag::Fallback(zone) => zones.fallback = Some(zone),
            ZoneFlag::Forced(glob, zone) => zones.forced.push((glob, zone)),
        }
    }
    let ReadFlags { since, until, around, .. } = *flags;
    let time = TimeSettings { zones, display_zone: flags.display_tz.clone(), since, until, around };
    let rules = flags.rules.entries(output)?;
    start_threads(flags.threads)?;
    let is_watched = !output.quiet && io::stderr().is_terminal();
    let analysis = with_progress(sources, is_watched, || analyse(sources, &time, rules, wanted));

    let Cluster { files, window, lead_in, .. } = analysis.observations.cluster;
    if window.start + *lead_in > window.end {
        bail!("--since is not before --until, so the period is empty. Swap them");
    }
    if time.zones.forced.iter().any(|(glob, _)| !files.iter().any(|file| glob.is_match(&file.path))) {
        return Err(phrase!("zone-matches-nothing", files = files.len()).into());
    }
    Ok(analysis)
}

fn start_threads(threads: Option<NonZeroUsize>) -> Result<()> {
    match rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build_global() {
        Err(error) if error.source().is_some() => bail!("cannot start the threads: {error}. Give a lower --threads"),
        // The only other error is that they are running already.
        _ => Ok(()),
    }
}

fn with_progress<T>(sources: &[Source], is_shown: bool, work: impl FnOnce() -> T) -> T {
    if !is_shown {
        return work();
    }
    let (finished, wait) = mpsc::channel::<()>();
    let total = sources.iter().map(|source| source.size).sum();
    let done = || sources.iter().map(|source| source.size.min(source.bytes_read.load(Ordering::Relaxed))).sum();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_running = |patience| wait.recv_timeout(patience) == Err(RecvTimeoutError::Timeout);
            if is_running(PROGRESS_AFTER) {
                let bar = progress_bar(total, "Reading {wide_bar} {bytes} of {total_bytes}");
                while is_running(PROGRESS_EVERY) {
                    bar.set_position(done());
                }
                bar.finish_and_clear();
            }
        });
        let result = work();
        drop(finished);
        result
    })
}

pub fn progress_bar(total: u64, template: &str) -> ProgressBar {
    ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub fn warn(cluster: &Cluster, output: &OutputFlags) {
    if output.quiet {
        return;
    }
    let words = output.unredacted_words();
    let mut warnings = cluster.files.iter().filter_map(LogFile::warning_with_path);
    for text in warnings.by_ref().take(MOST_WARNINGS) {
        say(&printable(&words.phrase(&phrase!("warning", text))));
    }
    if let files @ 1.. = warnings.count() {
        say(&words.phrase(&phrase!("more-warnings", files)));
    }
}

fn nothing_found(arguments: &[Argument], cluster: &Cluster, words: &Words) -> Phrase {
    let mut by_reason: BTreeMap<String, Vec<&String>> = BTreeMap::new();
    for file in &cluster.files {
        by_reason
            .entry(words.phrase(&file.skipped.clone().unwrap_or(phrase!("nothing-known"))))
            .or_default()
            .push(&file.path);
    }
    let paths = Arg::list(arguments.iter().map(|argument| argument.path.as_path()));
    let mut lines = vec![phrase!("no-log-found", paths, files = cluster.files.len())];
    lines.extend(
        by_reason
            .into_iter()
            .take(MOST_WARNINGS)
            .map(|(reason, paths)| phrase!("looked-at", paths = Arg::list(paths), reason)),
    );
    lines.push(phrase!("expected-files"));
    Phrase::of(Arg::Lines(lines.into_iter().map(Arg::from).collect()))
}
