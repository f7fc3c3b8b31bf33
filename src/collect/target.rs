//! Where to collect from, and the command that runs `gather.sh` there.

use super::answer::Answer;
use super::manifest;
use super::running::Running;
use crate::phrase::{Phrase, phrase};
use crate::products::setting_keys;
use crate::text::shell_word;
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// A host that is down should not hold up the others' result for a TCP timeout.
const SSH_OPTIONS: [&str; 5] = ["-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=10"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Here,
    /// `[user@]host`.
    Ssh(String),
    Pod(String),
}

#[derive(Default)]
pub struct Kubectl {
    pub namespace: Option<String>,
    pub container: Option<String>,
}

pub struct Request {
    /// How far back the period reaches.
    pub minutes: i64,
    pub include: Vec<String>,
    /// How long a command may send nothing.
    pub patience: Duration,
    pub kubectl: Kubectl,
}

impl Target {
    /// ssh hands a name to the shell of a `ProxyCommand`, so only plain ones are taken.
    pub fn parse(text: &str) -> Result<Self, Phrase> {
        let name = text.strip_prefix("pod/").unwrap_or(text);
        let host = name.rsplit('@').next().unwrap_or_default();
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-@:".contains(c));
        if !is_plain
            || [name, host].iter().any(|part| !part.starts_with(|c: char| c.is_ascii_alphanumeric() || c == ':'))
        {
            return Err(phrase!("collect-bad-target", text));
        }
        Ok(if name == text { Self::Ssh(name.into()) } else { Self::Pod(name.into()) })
    }

    /// Its folder in the bundle.
    pub fn name(&self) -> String {
        match self {
            Self::Here => rustix::system::uname().nodename().to_string_lossy().replace('/', "_"),
            Self::Ssh(name) | Self::Pod(name) => name.rsplit('@').next().unwrap_or(name).into(),
        }
    }

    /// It reads the script from its standard input.
    pub fn shell(&self, kubectl: &Kubectl) -> Command {
        match self {
            Self::Here => Command::new("sh"),
            Self::Ssh(host) => {
                let mut ssh = Command::new("ssh");
                ssh.args(SSH_OPTIONS).args(["--", host, "sh"]);
                ssh
            }
            Self::Pod(pod) => {
                let mut exec = kubectl.in_container(&["exec", "-i", pod]);
                exec.args(["--", "sh"]);
                exec
            }
        }
    }
}

impl Kubectl {
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new("kubectl");
        command.args(words).args(self.namespace.iter().flat_map(|namespace| ["-n", namespace]));
        command
    }

    pub fn in_container(&self, words: &[&str]) -> Command {
        let mut command = self.command(words);
        command.args(self.container.iter().flat_map(|container| ["-c", container]));
        command
    }

    pub fn listing(&self, selector: &str) -> Command {
        self.command(&["get", "pods", &format!("--selector={selector}"), "-o", "name"])
    }
}

impl Request {
    /// `mode` is `gather`, or `list` for the paths alone.
    pub fn script(&self, mode: &str) -> String {
        let keys = Vec::from_iter(setting_keys());
        let values = [
            ("MODE", mode.into()),
            ("MINUTES", self.minutes.to_string()),
            ("KEYS", keys.join(" ")),
            ("INCLUDE", self.include.join("\n")),
        ];
        let assignments = values.map(|(name, value)| format!("{name}={}\n", shell_word(&value)));
        assignments.concat() + include_str!("gather.sh")
    }

    pub fn pods(&self, selector: &str) -> Result<Vec<Target>, Phrase> {
        let mut listing = Running::start(self.kubectl.listing(selector), "", self.patience)?;
        let mut names = String::new();
        let outcome = listing.read_to_string(&mut names);
        listing.finish(outcome)?;
        if names.trim().is_empty() {
            return Err(phrase!("collect-no-pod", selector));
        }
        names.lines().map(Target::parse).collect()
    }
}

/// The logs and settings files of this host's servers, and its manifest, which is put in `scratch`.
pub fn logs_here(request: &Request, scratch: &Path) -> Result<(Vec<PathBuf>, Option<PathBuf>), Phrase> {
    let mut shell = Running::start(Target::Here.shell(&request.kubectl), &request.script("list"), request.patience)?;
    let mut answer = Answer::default();
    let outcome = answer.read_from(&mut BufReader::new(&mut shell));
    shell.finish(outcome)?;
    let path = scratch.join(manifest::NAME);
    let written = manifest::manifest(&answer, &BTreeMap::new()).map(|text| fs::write(&path, text)).transpose();
    let manifest = written.map_err(|error| Phrase::of(error.to_string()))?.map(|()| path);
    let Answer { files, settings, unreadable, running, .. } = answer;
    // A home directory that is closed hides nothing if no server runs here.
    let closed = unreadable.into_iter().filter(|path| !running.is_empty() && !path.starts_with("/proc/"));
    let has_logs = !files.is_empty();
    let paths = files.into_iter().chain(settings.into_iter().filter(|_| has_logs)).chain(closed);
    Ok((paths.map(PathBuf::from).collect(), manifest.filter(|_| has_logs)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_a_shell_or_ssh_could_take_for_more_is_refused() {
        for name in ["-oProxyCommand=x", "ops@-x", "a;b", "$(id)", "a b", "pod/", "pod/../x", "..", ""] {
            assert!(Target::parse(name).is_err(), "{name}");
        }
        assert_eq!(Target::parse("ops@mq-1.example").unwrap().name(), "mq-1.example");
        assert_eq!(Target::parse("pod/kafka-0").unwrap(), Target::Pod("kafka-0".into()));
    }
}
