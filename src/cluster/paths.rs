//! What the names of directories and files say, and do not say, about hosts.

use regex::Regex;

/// Directories that every machine has. Below one, names are users and programs, not hosts.
const MACHINE: [&str; 11] = ["home", "var", "opt", "srv", "usr", "root", "dev", "tmp", "mnt", "data", "users"];
/// Directories that hold older files of the same log.
const ROTATION: [&str; 9] =
    ["previous", "otherdays", "other_days", "old", "archive", "archives", "backup", "bak", "history"];
/// Directories that sort hosts by what they do.
const GROUPS: [&str; 9] = ["brokers", "servers", "nodes", "hosts", "pods", "apps", "clients", "producers", "consumers"];
const LOGS: [&str; 9] = ["log", "logs", "gc", "gclog", "gclogs", "gc-logs", "shm", "input", "stdout"];
const PACKING: [&str; 11] = [".gz", ".tgz", ".tar", ".zip", ".xz", ".txz", ".bz2", ".tbz2", ".zst", ".tzst", ".bak"];

/// What a product's directories and files are usually called.
pub struct UsualNames {
    /// Directories that are named for a program.
    pub programs: &'static [&'static str],
    /// Patterns for the name of a log, up to `.log`, `.out` or `.txt`.
    pub stems: &'static [&'static str],
    /// Patterns for how other names begin.
    pub openings: &'static [&'static str],
    /// Stems that people put a host's name after: `store-mq-2.log`.
    pub labelled_stems: &'static [&'static str],
    /// Part of the name of the directory that holds all of one host's logs.
    pub log_directory: Option<&'static str>,
}

/// Reads paths by the usual names of every product.
pub struct PathNames {
    programs: Vec<&'static str>,
    log_directories: Vec<&'static str>,
    known_name: Regex,
    label_after_name: Regex,
}

/// What a directory's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    /// May well be a host's name.
    Named,
    Machine,
    /// Holds a program's logs, but says nothing of which program or host.
    Plain,
    /// `broker`, `zookeeper`, `kafka_2.13-3.9.1`.
    Program,
}

impl PathNames {
    pub fn new(names: &[&UsualNames]) -> Self {
        let all = |part: fn(&UsualNames) -> &'static [&'static str]| -> Vec<&'static str> {
            names.iter().flat_map(|names| part(names)).copied().collect()
        };
        let (stems, openings) = (all(|names| names.stems).join("|"), all(|names| names.openings).join("|"));
        let labelled = all(|names| names.labelled_stems).join("|");
        let (ending, label) = (r"\.(?:log|out|txt)", "[A-Za-z][A-Za-z0-9_.-]*[0-9-][A-Za-z0-9]*");
        let pattern = |text: String| Regex::new(&text).expect("fixed patterns");
        Self {
            programs: all(|names| names.programs),
            log_directories: names.iter().filter_map(|names| names.log_directory).collect(),
            known_name: pattern(format!(r"(?:^|[_.-])(?:(?:{stems})(?:\.[0-9]+)?{ending}|{openings})")),
            label_after_name: pattern(format!("^(?:{labelled})[_-]({label}){ending}")),
        }
    }

    pub fn classify(&self, directory: &str) -> Folder {
        let name = directory.to_lowercase();
        let is_date = name.len() >= 6 && name.bytes().all(|byte| byte.is_ascii_digit() || b"-_".contains(&byte));
        let is_in = |names: &[&str]| names.contains(&name.as_str());
        if is_in(&MACHINE) {
            Folder::Machine
        } else if is_date || is_in(&LOGS) || is_in(&ROTATION) || self.is_log_directory(&name) {
            Folder::Plain
        } else if self.programs.iter().any(|program| is_release_of(&name, program)) {
            Folder::Program
        } else {
            Folder::Named
        }
    }

    pub fn is_log_directory(&self, directory: &str) -> bool {
        self.log_directories.iter().any(|name| directory.contains(name))
    }

    pub fn is_known_name(&self, file_name: &str) -> bool {
        self.known_name.is_match(file_name)
    }

    /// The `mq-2` of `mq-2_store.log`, `store-mq-2.log` or `store.log.mq-2`.
    pub fn host_in<'a>(&self, file_name: &'a str) -> Option<&'a str> {
        if let Some(label) = label_after_ending(file_name) {
            return Some(label);
        }
        let Some(known) = self.known_name.find(file_name) else {
            return Some(self.label_after_name.captures(file_name)?.get(1)?.as_str());
        };
        let prefix = &file_name[..known.start()];
        (!prefix.is_empty() && self.classify(prefix) == Folder::Named).then_some(prefix)
    }

    /// Which of several brokers on a host a directory belongs to (`isolateLogEnable`, broker containers).
    pub fn instance(&self, directories: &[String]) -> String {
        let Some(root) = directories.iter().rposition(|step| self.is_log_directory(step)) else { return String::new() };
        let mut instance =
            self.log_directories.iter().fold(directories[root].clone(), |rest, name| rest.replace(name, ""));
        instance.extend(
            directories[root + 1..].iter().map(String::as_str).filter(|step| self.classify(step) == Folder::Named),
        );
        instance
    }
}

/// A word and a number, unless they count the parts or the copies of one log.
fn label_after_ending(file_name: &str) -> Option<&str> {
    let (name, label) = unpacked(file_name).rsplit_once('.')?;
    let word = label.strip_suffix(|c: char| c.is_ascii_digit())?.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    let counts_parts = is_for_older_files(word) || ["", "part", "pid", "copy"].contains(&word);
    (stem(name) != name && !counts_parts).then_some(label)
}

/// Whether two names differ only in a closing number or letter, as those of a cluster's hosts do.
pub fn are_of_one_series(one: &str, other: &str) -> bool {
    fn series(name: &str) -> &str {
        let lettered = name.rsplit_once('-').filter(|(_, letter)| letter.len() == 1);
        lettered.map_or(name.trim_end_matches(|c: char| c.is_ascii_digit()), |(series, _)| series).trim_end_matches('-')
    }
    one != other && series(one) == series(other) && !series(one).is_empty()
}

/// Whether the directory is a release, such as `kafka`, `kafka_2.13-3.9.1` or `rocketmq-all-4.9.4-bin-release`.
fn is_release_of(directory: &str, program: &str) -> bool {
    let Some(rest) = directory.trim_start_matches("apache-").strip_prefix(program) else { return false };
    let version = rest.trim_start_matches("-all");
    let is_numbered =
        version.as_bytes().get(1).is_some_and(u8::is_ascii_digit) && (1..4).contains(&version.matches('.').count());
    version.is_empty() || (is_numbered && !looks_like_address(directory))
}

/// `kafka-10.0.0.2` and `kafka-1.example.com` are hosts, although they read like releases.
fn looks_like_address(step: &str) -> bool {
    step.split('.').skip(1).any(|part| part.starts_with(|c: char| c.is_ascii_alphabetic()))
        || (step.matches('.').count() == 3 && !step.contains('_'))
}

pub fn is_a_group_of_hosts(directory: &str) -> bool {
    GROUPS.contains(&directory.to_lowercase().as_str())
}

pub fn is_for_gc_logs(directory: &str) -> bool {
    let mut words = directory.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| ["gc", "jvm", "java", "gclog", "gclogs"].iter().any(|known| word.eq_ignore_ascii_case(known)))
}

pub fn is_for_older_files(directory: &str) -> bool {
    ROTATION.contains(&directory.to_lowercase().as_str())
}

/// A directory's or an archive's name. The kubelet's `NAMESPACE_POD_UID` is the pod's.
pub fn plain_name(step: &str) -> &str {
    const UID_LENGTH: usize = 36;
    match step.split('_').collect::<Vec<_>>()[..] {
        [_, pod, uid] if uid.len() == UID_LENGTH && uid.matches('-').count() == 4 => pod,
        _ => unpacked(step),
    }
}

/// A name without the endings of archives and compression.
pub fn unpacked(name: &str) -> &str {
    PACKING.iter().find_map(|ending| name.strip_suffix(ending)).filter(|stem| !stem.is_empty()).map_or(name, unpacked)
}

/// A file's name without its ending and rotation marks: the same for every file of one log.
pub fn stem(name: &str) -> &str {
    let name = unpacked(name);
    let end = [".log", ".out", ".txt", ".TXT", ".json", ".ndjson", ".csv"]
        .iter()
        .filter_map(|ending| name.find(ending))
        .min()
        .unwrap_or(name.len());
    let is_an_address = name[..end]
        .rsplit(|c: char| !c.is_ascii_digit() && c != '.')
        .next()
        .is_some_and(|last| last.parse::<std::net::Ipv4Addr>().is_ok());
    match name[..end].rsplit_once('.') {
        Some((stem, rotation)) if rotation.parse::<u16>().is_ok() && !is_an_address => stem,
        _ => &name[..end],
    }
}
