//! Turns the paths on the command line into a sorted list of files.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::limits::{LARGEST_HELD, MOST_FILES, read_at_most};
use crate::phrase::{Phrase, phrase};
use std::sync::atomic::AtomicU64;

/// One PATH of the command line.
#[derive(Clone, Debug)]
pub struct Argument {
    pub path: PathBuf,
    /// From `NAME=PATH`.
    pub host: Option<String>,
}

impl Argument {
    /// A path that exists wins over the `NAME=PATH` reading.
    pub fn parse(text: &Path) -> Self {
        match text.to_str().and_then(|text| text.split_once('=')) {
            Some((host, path)) if !host.is_empty() && !text.exists() => {
                Self { path: path.into(), host: Some(host.into()) }
            }
            _ => Self { path: text.into(), host: None },
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }
}

/// Where a text came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Opens from the working directory; `archive!member` inside an archive.
    pub shown: String,
    /// The directories, archives and file on the way to it, from the root of the file system.
    pub steps: Vec<String>,
    /// How many of the steps lie above the path that the user gave.
    pub steps_above: usize,
    pub host: Option<String>,
    /// A wrapper names the pod that wrote it.
    pub is_a_pods: bool,
    /// The pod or host that a wrapper names.
    pub machine: Option<String>,
}

impl Origin {
    pub fn file_name(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    /// By its name. If such a file is not read, the user is told.
    pub fn may_hold_logs(&self) -> bool {
        const ENDINGS: [&str; 11] =
            ["log", "out", "ndjson", "jsonl", "journal", "7z", "rar", "lz4", "xlsx", "parquet", "evtx"];
        let name = self.file_name().to_lowercase();
        // macOS adds such a file beside each one in an archive.
        !name.starts_with("._") && name.split('.').skip(1).any(|ending| ENDINGS.contains(&ending))
    }

    pub fn member(&self, name: &str) -> Self {
        Self { shown: format!("{}!{name}", self.shown), ..self.below(name) }
    }

    pub fn below(&self, path: &str) -> Self {
        let mut inner = self.clone();
        inner.steps.extend(path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | "..")).map(Into::into));
        inner
    }
}

/// A file to open, or the reason not to.
#[derive(Debug)]
pub struct Source {
    pub origin: Origin,
    /// `None` is standard input.
    pub path: Option<PathBuf>,
    pub size: u64,
    pub refused: Option<Phrase>,
    /// All that a pipe gave, if it has been read ahead.
    pub held: Option<Vec<u8>>,
    /// How much of it has been read.
    pub bytes_read: AtomicU64,
}

impl Source {
    pub fn can_be_read_again(&self) -> bool {
        self.size > 0 || self.held.is_some()
    }

    /// Makes a pipe readable more than once.
    pub fn hold_if_pipe(&mut self) -> Result<(), Phrase> {
        let shown = &self.origin.shown;
        let pipe: Box<dyn Read> = match &self.path {
            None => Box::new(std::io::stdin()),
            Some(path) if self.refused.is_none() && !path.is_file() => {
                Box::new(File::open(path).map_err(|error| phrase!("pipe-not-opened", shown, error = &error))?)
            }
            Some(_) => return Ok(()),
        };
        let held = read_at_most(pipe, LARGEST_HELD).map_err(|error| phrase!("pipe-not-read", shown, error = &error))?;
        self.held = Some(held.ok_or_else(|| phrase!("pipe-too-long", shown, mib = LARGEST_HELD >> 20))?);
        Ok(())
    }
}

/// Every file below the arguments, once each and in a fixed order. Fails only on a path that does not exist.
pub fn discover(arguments: &[Argument]) -> Result<Vec<Source>, Phrase> {
    let mut sources = Vec::new();
    for argument in arguments {
        if argument.is_stdin() {
            let origin = Origin {
                shown: "-".into(),
                steps: vec!["stdin".into()],
                host: argument.host.clone(),
                ..Origin::default()
            };
            sources.push(Source {
                origin,
                path: None,
                size: 0,
                refused: None,
                held: None,
                bytes_read: AtomicU64::new(0),
            });
        } else if let Err(error) = argument.path.metadata() {
            return Err(phrase!("path-not-opened", path = argument.path.as_path(), error = &error));
        } else {
            walk(argument, &mut sources);
        }
    }
    sources.sort_by(|a, b| a.origin.shown.cmp(&b.origin.shown));
    sources.dedup_by(|a, b| a.origin.shown == b.origin.shown);
    Ok(sources)
}

fn walk(argument: &Argument, sources: &mut Vec<Source>) {
    let root = steps(&argument.path);
    let source = |path: &Path, size, refused: Option<Phrase>| {
        let below = path.strip_prefix(&argument.path).unwrap_or(path).iter();
        let origin = Origin {
            shown: path.to_string_lossy().into_owned(),
            steps: root.iter().cloned().chain(below.map(|step| step.to_string_lossy().into_owned())).collect(),
            steps_above: root.len().saturating_sub(1),
            host: argument.host.clone(),
            ..Origin::default()
        };
        Source { origin, path: Some(path.into()), size, refused, held: None, bytes_read: AtomicU64::new(0) }
    };
    let mut visited = HashSet::new();
    let mut entries = WalkDir::new(&argument.path).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        if sources.len() >= MOST_FILES {
            let reason = phrase!("too-many-files", limit = MOST_FILES);
            return sources.push(source(&argument.path, 0, Some(reason)));
        }
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if entry.path().canonicalize().is_ok_and(|real| !visited.insert(real)) {
                    entries.skip_current_dir();
                    sources.push(source(entry.path(), 0, Some(phrase!("directory-read-already"))));
                }
            }
            // A pipe that the user named, as in `<(ssh host cat log)`, is meant to be read.
            Ok(entry) if entry.file_type().is_file() || entry.depth() == 0 => {
                sources.push(source(entry.path(), entry.metadata().map_or(0, |about| about.len()), None));
            }
            Ok(entry) => sources.push(source(entry.path(), 0, Some(phrase!("special-file")))),
            Err(error) => {
                let reason = error.io_error().map_or(phrase!("link-loop"), |error| phrase!("file-not-opened", error));
                sources.push(source(error.path().unwrap_or(&argument.path), 0, Some(reason)));
            }
        }
    }
}

fn steps(path: &Path) -> Vec<String> {
    let mut steps = Vec::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match component {
            Component::Normal(step) => steps.push(step.to_string_lossy().into_owned()),
            Component::ParentDir => drop(steps.pop()),
            _ => {}
        }
    }
    steps
}
