//! Fills a folder for each host, and packs them into one archive. Whatever arrived before a failure is kept.

use super::answer::Answer;
use super::places::places;
use super::running::Running;
use super::target::{Request, Target};
use super::{manifest, pods};
use crate::phrase::{Arg, Phrase, phrase};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The first byte of a gzip stream. That of a tar archive begins a path.
const GZIP_MARK: u8 = 0x1f;

/// What became of one target.
pub struct Collected {
    pub logs: usize,
    pub problems: Vec<Phrase>,
}

impl Target {
    /// All that is run for it.
    pub fn commands(&self, request: &Request) -> Vec<Command> {
        let of_a_pod = if let Self::Pod(pod) = self { pods::commands(pod, request).into() } else { Vec::new() };
        [self.shell(&request.kubectl)].into_iter().chain(of_a_pod).collect()
    }
}

/// `bundle` is the directory that gets the target's folder.
pub fn collect(target: &Target, request: &Request, bundle: &Path) -> io::Result<Collected> {
    let folder = bundle.join(target.name());
    fs::create_dir(&folder)?;
    let (mut answer, mut arrived) = (Answer::default(), Vec::new());
    let gathered = Running::start(target.shell(&request.kubectl), &request.script("gather"), request.patience)
        .and_then(|mut shell| {
            let outcome = receive(&mut BufReader::new(&mut shell), &mut answer, &folder, &mut arrived);
            shell.finish(outcome)
        });
    let of_a_pod = if let Target::Pod(pod) = target { pods::fetch(pod, request, &folder) } else { Ok(()) };
    let logs =
        arrived.len() + ["stdout.log", "stdout-previous.log"].iter().filter(|name| folder.join(name).exists()).count();
    let skipped = answer.files.iter().filter(|path| gathered.is_ok() && !arrived.contains(path));
    let unread = Arg::list(answer.unreadable.iter().chain(skipped));
    let mut problems = Vec::from_iter([gathered.err(), of_a_pod.err()].into_iter().flatten());
    problems.dedup();
    problems.extend((problems.is_empty() && logs == 0).then(|| phrase!("collect-no-logs")));
    problems.extend(unread.is_known().then(|| phrase!("collect-unreadable", paths = unread)));
    Ok(Collected { logs, problems })
}

fn receive(output: &mut impl BufRead, answer: &mut Answer, folder: &Path, arrived: &mut Vec<String>) -> io::Result<()> {
    let has_an_archive = answer.read_from(output)?;
    let places = places(answer.files.iter().chain(answer.texts.iter().map(|(name, _)| name)));
    for (name, text) in &answer.texts {
        save(&mut text.as_bytes(), &folder.join(&places[name.as_str()]))?;
    }
    if let Some(manifest) = manifest::manifest(answer, &places) {
        fs::write(folder.join(manifest::NAME), manifest)?;
    }
    match has_an_archive {
        false => Ok(()),
        true if output.fill_buf()?.first() == Some(&GZIP_MARK) => {
            unpack(GzDecoder::new(output), &places, folder, arrived)
        }
        true => unpack(output, &places, folder, arrived),
    }
}

/// The name of a member is only looked up, so a host cannot write outside its folder.
fn unpack(
    archive: impl Read,
    places: &BTreeMap<&str, PathBuf>,
    folder: &Path,
    arrived: &mut Vec<String>,
) -> io::Result<()> {
    for member in tar::Archive::new(archive).entries()? {
        let mut member = member?;
        let path = format!("/{}", String::from_utf8_lossy(&member.path_bytes()).trim_start_matches('/'));
        if let Some(place) = places.get(path.as_str()) {
            arrived.push(path);
            save(&mut member, &folder.join(place))?;
        }
    }
    Ok(())
}

fn save(content: &mut impl Read, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    io::copy(content, &mut File::create(path)?).map(drop)
}

pub fn pack(bundle: &Path, out: &mut dyn Write) -> io::Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(out, Compression::fast()));
    archive.mode(tar::HeaderMode::Deterministic);
    for entry in walkdir::WalkDir::new(bundle).sort_by_file_name() {
        let entry = entry?;
        if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(bundle)) {
            archive.append_path_with_name(entry.path(), name)?;
        }
    }
    archive.into_inner()?.finish().map(drop)
}
