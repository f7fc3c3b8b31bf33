//! The command line: flags to typed settings, one file for each command.

mod collect;
mod diagnose;
mod diff;
mod events;
mod explain;
mod fanout;
mod generate;
mod load;
mod output;
mod probe;
mod probe_results;
#[cfg_attr(not(feature = "query"), path = "without_polars.rs")]
mod query;
mod report;
mod rules;
mod show;
#[cfg(feature = "query")]
mod stats;
mod timeline;
mod values;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::phrase::Phrase;
use crate::render::{Language, Words};
use output::{FAILURE, say};
#[cfg(not(feature = "query"))]
use query as stats;

/// Says which RocketMQ or Kafka host is at fault, why, and what to do, from the logs alone.
#[derive(Parser)]
#[command(name = "mqdoctor", version, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  mqdoctor          (on a broker's host: finds its logs)\n  mqdoctor logs/    (short for: mqdoctor diagnose logs/)"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Diagnose(diagnose::Arguments),
    Collect(collect::Arguments),
    Diff(diff::Arguments),
    Report(report::Arguments),
    Timeline(timeline::Arguments),
    Show(show::Arguments),
    Stats(stats::Arguments),
    Events(events::Arguments),
    Query(query::Arguments),
    Explain(explain::Arguments),
    Probe(probe::Arguments),
    Fanout(fanout::Arguments),
    Generate(generate::Arguments),
}

/// Runs mqdoctor with a command line, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let (cli, language) = match parse(with_default_command(arguments.into_iter().collect())) {
        Ok(parsed) => parsed,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { FAILURE } else { 0 });
        }
    };
    let fail = |error| fail(&error, &Words::new(language));
    let outcome = match cli.command {
        Command::Diagnose(arguments) => return diagnose::run(&arguments, Cli::command()).unwrap_or_else(fail),
        Command::Collect(arguments) => collect::run(arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Timeline(arguments) => timeline::run(&arguments),
        Command::Events(arguments) => events::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Stats(arguments) => stats::run(&arguments),
        Command::Query(arguments) => return query::run(&arguments).unwrap_or_else(fail),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Probe(arguments) => probe::run(&arguments),
        Command::Fanout(arguments) => fanout::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments, Cli::command()),
    };
    outcome.map_or_else(fail, |()| ExitCode::SUCCESS)
}

/// The language is wanted for errors too, whichever command fails.
fn parse(arguments: Vec<OsString>) -> Result<(Cli, Language), clap::Error> {
    let matches = Cli::command().try_get_matches_from(arguments)?;
    let language = matches.subcommand().and_then(|(_, flags)| flags.try_get_one("lang").ok().flatten());
    Ok((Cli::from_arg_matches(&matches)?, language.copied().unwrap_or_default()))
}

fn fail(error: &anyhow::Error, words: &Words) -> ExitCode {
    let in_words = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<Phrase>().map_or(cause.to_string(), |phrase| words.phrase(phrase))
    };
    say(&format!("mqdoctor: {}", error.chain().map(in_words).collect::<Vec<_>>().join(": ")));
    ExitCode::from(FAILURE)
}

/// `mqdoctor logs/` means `mqdoctor diagnose logs/`. A near miss of a command is left for clap to correct.
fn with_default_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    const NEAR_MISS: f64 = 0.8;
    let first = arguments.get(1).map(|first| first.to_string_lossy()).unwrap_or_default();
    let command = Cli::command();
    let mut names =
        command.get_subcommands().map(clap::Command::get_name).chain(["help", "-h", "--help", "-V", "--version"]);
    let is_near =
        |name: &str| !first.starts_with('-') && strsim::jaro(name, &first) >= NEAR_MISS && !Path::new(&*first).exists();
    if !names.any(|name| name == first || is_near(name)) {
        arguments.insert(arguments.len().min(1), "diagnose".into());
    }
    arguments
}
