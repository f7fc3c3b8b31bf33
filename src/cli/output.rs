//! Where a result goes and in what format. A file is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{ColorChoice, ValueEnum};
use serde::Serialize;

use crate::cluster::Cluster;
use crate::input::Source;
use crate::model::NameKind;
use crate::render::{Document, Language, Redactor, Screen, Words, html, markdown, terminal};
use crate::text::printable;

/// The exit status for bad usage, or if nothing recognisable was found.
pub const FAILURE: u8 = 2;
/// For pipes and files, so that their bytes do not depend on the window.
const PLAIN_WIDTH: usize = 80;
/// Longer lines of prose are hard to follow.
const WIDEST: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, strum::VariantArray)]
pub enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Html,
    Json,
    Jsonl,
    Csv,
}

pub const DOCUMENT_OR_JSON: &[Format] = &[Format::Text, Format::Markdown, Format::Html, Format::Json];
#[cfg(feature = "query")]
pub const TABLE_FORMATS: &[Format] = <Format as strum::VariantArray>::VARIANTS;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The format [default: by the ending of -o, or the command's own]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace addresses, paths and the names of files, hosts, topics and groups with stand-ins
    #[arg(long)]
    redact: bool,
    /// The language of the result: English or Simplified Chinese
    #[arg(long, value_name = "LANGUAGE", env = "MQDOCTOR_LANG", default_value = "en", ignore_case = true)]
    lang: Language,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// No progress and no warnings
    #[arg(short, long)]
    pub quiet: bool,
}

/// Makes a command's help list its own formats, the default first.
pub fn offering(formats: &'static [Format]) -> impl FnOnce(clap::Arg) -> clap::Arg {
    move |flag| {
        let help = format!("{} [default: by the ending of -o, or {}]", names(formats), names(&formats[..1]));
        flag.hide_possible_values(true).help(help)
    }
}

fn names(formats: &[Format]) -> String {
    Vec::from_iter(formats.iter().map(|format| format!("{format:?}").to_lowercase())).join(", ")
}

impl OutputFlags {
    /// The format asked for, out of those that a command offers. The first is its default.
    pub fn format(&self, offered: &[Format]) -> Result<Format> {
        let ending = self.output.as_deref().and_then(Path::extension).and_then(|ending| ending.to_str());
        let by_ending =
            ending.and_then(|ending| Format::from_str(if ending == "htm" { "html" } else { ending }, true).ok());
        match self.format.or(by_ending) {
            Some(format) if !offered.contains(&format) => {
                bail!("this command cannot write {}. Give --format {}", names(&[format]), names(offered));
            }
            format => Ok(format.unwrap_or(offered[0])),
        }
    }

    pub fn protect(&self, inputs: &[Source]) -> Result<()> {
        self.protect_paths(inputs.iter().filter_map(|input| input.path.as_deref()))
    }

    pub fn protect_paths<'a>(&self, mut inputs: impl Iterator<Item = &'a Path>) -> Result<()> {
        let identity =
            |path: &Path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()));
        match self.output.as_deref().and_then(|path| Some((path, identity(path)?))) {
            Some((path, own)) if inputs.any(|input| identity(input) == Some(own)) => {
                bail!(
                    "-o {} is one of the inputs, and will not be overwritten. Write to a place outside them",
                    path.display()
                )
            }
            _ => Ok(()),
        }
    }

    /// `more` are names from outside the logs, which `--redact` has to hide too.
    pub fn words(&self, cluster: Option<&Cluster>, more: &[(&str, NameKind)]) -> Result<Words> {
        let words = self.unredacted_words();
        Ok(if self.redact { words.redacted_by(Redactor::new(cluster, more)?) } else { words })
    }

    /// For what holds no names, and for messages to the user themselves.
    pub fn unredacted_words(&self) -> Words {
        Words::new(self.lang)
    }

    /// Writes `result` as JSON, or else the document that `compose` makes of it.
    pub fn show<T: Serialize>(
        &self,
        format: Format,
        result: &T,
        words: &Words,
        compose: impl FnOnce(&T) -> Document,
    ) -> Result<()> {
        if format == Format::Json {
            let mut json = serde_json::to_value(result)?;
            words.finish(&mut json);
            return self.write(|out| writeln!(out, "{json:#}"));
        }
        let document = compose(result);
        let text = match format {
            Format::Markdown => markdown(&document, words),
            Format::Html => html(&document, words),
            _ => terminal(&document, words, self.screen()),
        };
        self.write(|out| out.write_all(text.as_bytes()))
    }

    fn screen(&self) -> Screen {
        let on_terminal = self.output.is_none() && io::stdout().is_terminal();
        let window = on_terminal
            .then(|| comfy_table::Table::new().width())
            .flatten()
            .map(usize::from)
            .filter(|width| *width > 0);
        let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let colour =
            self.color == ColorChoice::Always || (self.color == ColorChoice::Auto && on_terminal && wants_colour);
        Screen { width: window.map_or(PLAIN_WIDTH, |width| width.min(WIDEST)), colour }
    }

    pub fn write_json_lines(&self, mut rows: impl Iterator<Item = impl Serialize>) -> Result<()> {
        let mut line = Vec::new();
        self.write(|out| {
            rows.try_for_each(|row| {
                line.clear();
                serde_json::to_writer(&mut line, &row)?;
                line.push(b'\n');
                out.write_all(&line)
            })
        })
    }

    pub fn write(&self, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &self.output {
            None => to_stdout(produce),
            Some(path) => to_file(path, produce).with_context(|| format!("cannot write {}", path.display())),
        }
    }
}

fn buffered(out: impl Write, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    produce(&mut out).and_then(|()| out.flush())
}

/// A reader that has seen enough, as `head` has, is no failure.
pub fn to_stdout(produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match buffered(io::stdout().lock(), produce) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}

pub fn to_file(path: &Path, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return buffered(File::options().write(true).open(path)?, produce);
    }
    // Through a link, it is the file behind it that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let permissions = existing.map_or(fs::Permissions::from_mode(0o666), |file| file.permissions());
    let draft = tempfile::Builder::new()
        .prefix(".mqdoctor-")
        .permissions(permissions)
        .tempfile_in(directory)
        .map_err(|error| io::Error::from(error.kind()))?;
    buffered(draft.as_file(), produce)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Writes to standard error, which may be closed.
pub fn say(message: &str) {
    message.lines().for_each(|line| drop(writeln!(io::stderr(), "{}", printable(line))));
}
