//! `mqdoctor show`.

use std::path::PathBuf;

use anyhow::Result;

use super::load::{self, ReadFlags};
use super::output::{Format, OutputFlags, offering};
use super::values;
use crate::cluster::{Bound, LogFile};
use crate::input::{self, Source};
use crate::phrase::{Arg, Shown, at, phrase};
use crate::pipeline::{Analysis, read_again};
use crate::read::{Place, Wanted};
use crate::render::{self, Document};
use crate::report::{ShownLine, around_a_line, around_a_time, places_at};

const FORMATS: &[Format] = &[Format::Text, Format::Json];

/// Print the lines around a citation, or every host's lines around a time
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mqdoctor show mq-2/store.log:212 logs/\n  mqdoctor show 14:03:10 logs/ -C 20")]
#[command(mut_arg("format", offering(FORMATS)))]
pub struct Arguments {
    /// A citation as printed, such as mq-2/store.log:212, or a time
    #[arg(value_name = "WHERE", value_parser = target)]
    target: Target,
    /// Directories, files or archives; - for standard input; NAME=PATH to name the host
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many lines on either side; around a time, of each host
    #[arg(short = 'C', long, value_name = "N", default_value = "5")]
    context: u16,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Clone)]
enum Target {
    Line(String, u32),
    Time(Bound),
}

fn target(text: &str) -> Result<Target, String> {
    let citation =
        || text.rsplit_once(':').and_then(|(file, line)| Some(Target::Line(file.into(), line.parse().ok()?)));
    let target = values::bound(text).ok().map(Target::Time).or_else(citation);
    target.ok_or("write a citation such as mq-2/store.log:212, or a time such as 14:03".into())
}

pub fn run(Arguments { target, paths, context, read, output }: &Arguments) -> Result<()> {
    let (format, each_side) = (output.format(FORMATS)?, usize::from(*context));
    let arguments = load::arguments(paths);
    let mut sources = input::discover(&arguments)?;
    sources.iter_mut().try_for_each(Source::hold_if_pipe)?;
    let Analysis { observations, diagnosis } =
        load::load_sources(&sources, &arguments, read, output, Wanted::default())?;
    let (cluster, rules) = (observations.cluster, read.rules.entries(output)?);
    let words = output.words(Some(cluster), &[])?;
    let print = |lines: &[ShownLine<'_>], text: String| match format {
        Format::Json => output.show(format, &lines, &words, |_| Document::default()),
        _ => output.write(|out| out.write_all(text.as_bytes())),
    };
    match target {
        Target::Line(cited, line) => {
            let is_cited = |file: &&LogFile| {
                let names = [file.short_name(), file.path.clone()]
                    .into_iter()
                    .flat_map(|name| [words.say(&(&name).into()), name]);
                names.into_iter().any(|name| {
                    name.strip_suffix(cited).is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '!']))
                })
            };
            let files = Vec::from_iter(cluster.files.iter().filter(is_cited));
            if files.is_empty() {
                let names = Vec::from_iter(cluster.files.iter().map(LogFile::short_name));
                let nearest = values::nearest(cited, names.iter().map(String::as_str));
                return Err(phrase!("no-such-cited-file", file = cited, nearest).into());
            }
            sources.retain(|source| files.iter().any(|file| file.path.starts_with(&source.origin.shown)));
            let digests = read_again(&sources, rules, vec![Place::Line(*line)], each_side);
            match &around_a_line(cluster, &files, &digests)[..] {
                [] => Err(phrase!("no-such-line", file = cited, line = Arg::term(line.to_string())).into()),
                lines => print(lines, render::lines::around_a_line(lines, *line, &words)),
            }
        }
        Target::Time(bound) => {
            let time = cluster.moment(cluster.instant(*bound), true);
            let digests = read_again(&sources, rules, places_at(cluster, time.at), each_side);
            let period = cluster.logged.and_then(|logged| cluster.period(logged));
            match &around_a_time(cluster, time.at, each_side, &digests)[..] {
                [] => Err(phrase!("no-lines-near", time = at(time, Shown::DayAndSecond), period).into()),
                lines => print(lines, render::lines::around_a_time(lines, time, diagnosis.zone_name(), &words)),
            }
        }
    }
}
