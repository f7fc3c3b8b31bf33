//! `mqdoctor collect`, and the search of this host that `diagnose` makes when it is given no path.

use super::output::{OutputFlags, say, to_file, to_stdout};
use super::values;
use crate::cluster::Bound;
use crate::collect::{Collected, Kubectl, Request, Target, collect, logs_here, pack, shown};
use crate::input::Argument;
use crate::phrase::{Arg, phrase};
use crate::render::{Language, Words};
use crate::text::shell_word;
use crate::time::{DAY, Instant, MINUTE};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// sshd begins to refuse at ten logins at once (`MaxStartups`), and a jump host sees all of them.
const HOSTS_AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(60);

/// Fetch the logs of hosts or pods into one archive, with your own ssh or kubectl
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor collect mq-1 mq-2 app-1 --since 2h -o incident.tar.gz\n  mqdoctor collect -l app=kafka -n streaming -o incident.tar.gz"
)]
pub struct Arguments {
    /// [USER@]HOST for ssh, or pod/NAME for kubectl [default: this host]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// The .tar.gz to write
    #[arg(short, long, value_name = "FILE", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Only files that were written to since this time
    #[arg(long, value_name = "TIME", value_parser = values::bound, default_value = "2h")]
    since: Bound,
    /// Also these files of each target, such as an application's log; relative to its home directory
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// The pods with these labels
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Option<String>,
    /// The namespace of the pods
    #[arg(short, long)]
    namespace: Option<String>,
    /// The container in each pod
    #[arg(short, long)]
    container: Option<String>,
    /// Give up on a target that sends nothing for this long
    #[arg(long, value_name = "LENGTH", value_parser = humantime::parse_duration, default_value = "60s")]
    timeout: Duration,
    /// Print what would be run, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// The language of the messages: English or Simplified Chinese
    #[arg(long, value_name = "LANGUAGE", env = "MQDOCTOR_LANG", default_value = "en", ignore_case = true)]
    lang: Language,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { targets, output, since, include, selector, namespace, container, timeout, dry_run, lang } =
        arguments;
    let kubectl = Kubectl { namespace, container };
    let (request, words) =
        (Request { minutes: minutes_since(since), include, patience: timeout, kubectl }, Words::new(lang));
    let mut targets: BTreeSet<Target> = targets.iter().map(|text| Target::parse(text)).collect::<Result<_, _>>()?;
    if targets.is_empty() && selector.is_none() {
        targets.insert(Target::Here);
    }
    let Some(output) = output.filter(|_| !dry_run) else {
        return print_plan(targets, selector.as_deref(), &request, &words);
    };
    if let Some(selector) = &selector {
        targets.extend(request.pods(selector)?);
    }
    let mut names = BTreeSet::new();
    if let Some(host) = targets.iter().map(Target::name).find(|name| !names.insert(name.clone())) {
        return Err(phrase!("collect-same-name", host).into());
    }
    let cannot_write = || format!("cannot write {}", output.display());
    // Beside the result, since /tmp is often too small for a cluster's logs.
    let beside = output.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let bundle = tempfile::Builder::new().prefix(".mqdoctor-").tempdir_in(beside).with_context(cannot_write)?;
    let collect_one = |target: &Target| {
        let (Collected { logs, problems }, host) = (collect(target, &request, bundle.path())?, target.name());
        let progress = (logs > 0).then(|| phrase!("collect-progress", host = &host, logs));
        let warning = |problem| words.phrase(&phrase!("collect-problem", host = &host, problem)) + "\n";
        let warnings: String = problems.into_iter().map(warning).collect();
        progress.iter().for_each(|line| say(&words.phrase(line)));
        if !warnings.is_empty() {
            say(&warnings);
            // Whoever gets the bundle did not see them.
            std::fs::write(bundle.path().join(&host).join("mqdoctor-warnings.txt"), warnings)?;
        }
        Ok(logs)
    };
    let hosts = rayon::ThreadPoolBuilder::new().num_threads(HOSTS_AT_ONCE).build()?;
    let targets = Vec::from_iter(targets);
    let logs: std::io::Result<usize> = hosts.install(|| targets.par_iter().with_max_len(1).map(collect_one).sum());
    if logs.with_context(cannot_write)? == 0 {
        return Err(phrase!("collect-nothing").into());
    }
    to_file(&output, |out| pack(bundle.path(), out)).with_context(cannot_write)?;
    say(&words.phrase(&phrase!("collect-done", path = shell_word(&output.to_string_lossy()))));
    Ok(())
}

fn print_plan(mut targets: BTreeSet<Target>, selector: Option<&str>, request: &Request, words: &Words) -> Result<()> {
    targets.extend(selector.map(|_| Target::Pod("POD".into())));
    let listing = selector.map(|selector| request.kubectl.listing(selector));
    let mut commands = listing.into_iter().chain(targets.iter().flat_map(|target| target.commands(request)));
    to_stdout(|out| {
        commands.try_for_each(|command| writeln!(out, "{}", shown(&command)))?;
        write!(out, "\n{}\n\n{}", words.phrase(&phrase!("collect-script-follows")), request.script("gather"))
    })
}

/// A time without an offset may be in any zone, so a day is added to it.
fn minutes_since(since: Bound) -> i64 {
    let now = Instant(chrono::Utc::now().timestamp_millis());
    let length = match since {
        Bound::Ago { length, .. } => length,
        Bound::Instant(at) => now - at,
        Bound::Local(local) => now.0 - local.0 + DAY,
        Bound::TimeOfDay(_) => DAY,
    };
    length.max(0) / MINUTE + 1
}

/// This host's logs of the period, or of the last day. Empty if it has none.
pub fn on_this_host(since: Option<Bound>, output: &OutputFlags, scratch: &Path) -> Result<Vec<Argument>> {
    let minutes = since.map_or(DAY / MINUTE, minutes_since);
    let request = Request { minutes, include: Vec::new(), patience: PATIENCE, kubectl: Kubectl::default() };
    let (paths, manifest) = logs_here(&request, scratch)?;
    let directories = Arg::list(BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent())));
    if directories.is_known() && !output.quiet {
        say(&output.unredacted_words().phrase(&phrase!("reading-this-host", directories)));
    }
    Ok(paths.into_iter().chain(manifest).map(|path| Argument { path, host: Some(Target::Here.name()) }).collect())
}
