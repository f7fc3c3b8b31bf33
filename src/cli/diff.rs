//! `mqdoctor diff`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::load::{self, ReadFlags};
use super::output::{DOCUMENT_OR_JSON, OutputFlags, offering};
use super::probe_results::{self, name_of};
use super::values;
use crate::cluster::{Bound, Cluster};
use crate::compare::{Subject, compare_brokers};
use crate::input::Argument;
use crate::model::{NameKind, Role};
use crate::phrase::Arg;
use crate::pipeline::Analysis;
use crate::read::Wanted;
use crate::render::{self, plainly};
use crate::time::Span;

/// Compare two brokers, one broker before and after, or two probe results
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor diff logs/mq-1 logs/mq-2\n  mqdoctor diff logs/mq-2 --split \"2026-03-12 14:20\"\n  mqdoctor diff suspect.json healthy.json"
)]
#[command(mut_arg("format", offering(DOCUMENT_OR_JSON)))]
pub struct Arguments {
    /// One broker's logs, or a probe result
    a: PathBuf,
    /// The other's
    #[arg(required_unless_present = "split", conflicts_with = "split")]
    b: Option<PathBuf>,
    /// Compare A before this time with A from it on
    #[arg(long, value_name = "TIME", value_parser = values::bound)]
    split: Option<Bound>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { a, b, split, read, output } = arguments;
    let format = output.format(DOCUMENT_OR_JSON)?;
    let mut sides: Vec<Argument> =
        [Some(a), b.as_ref()].into_iter().flatten().map(|path| Argument::parse(path)).collect();
    let (probes, logs) = probe_results::among(sides.clone(), output, |path| path.is_file())?;
    if !probes.is_empty() && !logs.is_empty() {
        bail!("a probe result can only be compared with another probe result");
    }
    if let Some(comparison) = probe_results::compared(probes)? {
        let words = output.words(None, &[(&comparison.a, NameKind::Host), (&comparison.b, NameKind::Host)])?;
        return output.show(format, &comparison, &words, render::comparison::document);
    }
    let wanted = Wanted { minutes_of_notices: true, ..Wanted::default() };
    let mut analysis = load::load(&sides, read, output, wanted)?;
    let files = &analysis.observations.cluster.files;
    // Two loose files in one directory pass for one host's.
    if sides.len() == 2
        && sides[0].path != sides[1].path
        && sides.iter().all(|side| side.path.is_file())
        && files.iter().all(|file| file.host == files[0].host)
    {
        sides.iter_mut().for_each(|side| side.host = Some(name_of(side)));
        analysis = load::load(&sides, read, output, wanted)?;
    }
    let Analysis { observations, diagnosis } = analysis;
    let comparison = compare_brokers(observations, diagnosis, &subjects(observations.cluster, &sides, *split)?);
    output.show(format, &comparison, &output.words(Some(observations.cluster), &[])?, render::comparison::document)
}

fn subjects(cluster: &Cluster, sides: &[Argument], split: Option<Bound>) -> Result<[Subject; 2]> {
    let processes = &cluster.processes;

    let a = broker_in(cluster, &sides[0])?;
    if let Some(split) = split {
        let at = cluster.instant(split);
        let logged = processes[a].logged_span();
        if !logged.is_some_and(|logged| logged.contains(at)) {
            let period = logged.and_then(|logged| cluster.period(logged)).map_or("no dated period".into(), plainly);
            bail!("--split is outside the logs of {}, which cover {period}", processes[a].host);
        }
        return Ok(Subject::split(a, at));
    }
    let b = broker_in(cluster, &sides[1])?;
    if processes[a].role() != processes[b].role() {
        bail!("{} and {} are not brokers of the same system", processes[a].host, processes[b].host);
    }
    let name = |id: usize| {
        processes[id]
            .name
            .filter(|_| processes[a].host == processes[b].host && a != b)
            .map_or(processes[id].host.clone(), |name| name.to_string())
    };
    Ok([a, b].map(|id| Subject::named(&name(id), id, Span::ALWAYS)))
}

fn broker_in(cluster: &Cluster, side: &Argument) -> Result<usize> {
    let is_inside = |path: &str| {
        Path::new(path.split('!').next().unwrap_or(path)).starts_with(&side.path)
            || Path::new(path).starts_with(&side.path)
    };
    let own =
        cluster.processes.iter().enumerate().filter(|(_, process)| process.has_logs() && is_inside(&process.path));
    let (brokers, others): (Vec<_>, Vec<_>) = own.partition(|(_, process)| process.role().is_broker());
    match (brokers.as_slice(), others.as_slice()) {
        ([(only, _)], _) => Ok(*only),
        ([], [(only, jvm)]) if jvm.role() == Role::Jvm => Ok(*only),
        ([], _) => bail!("no broker's log in {}. Give the directory of one broker", side.path.display()),
        _ => bail!(
            "{} holds several brokers ({}). Give the directory of one",
            side.path.display(),
            plainly(Arg::list(brokers.iter().map(|(_, broker)| &broker.host)))
        ),
    }
}
