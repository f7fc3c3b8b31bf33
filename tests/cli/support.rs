use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use tempfile::TempDir;

pub const SLOW_DISK: &str = "fixtures/slow-disk";
/// Those that the rules were written from, and those that measure them.
pub const RECORDINGS: [&str; 2] = ["fixtures/recordings", "lab/recordings"];

pub const QUIET_MINUTE: &str = "INFO StoreStatsService - [PAGECACHERT] TotalPut 9, PutMessageDistributeTime [<=0ms]:9 [0~10ms]:0 \
    [10~50ms]:0 [50~100ms]:0 [100~200ms]:0 [200~500ms]:0 [500ms~1s]:0 [1~2s]:0 [2~3s]:0 [3~4s]:0 [4~5s]:0 [5~10s]:0 [10s~]:0";

/// File contents by their path below a log directory.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mqdoctor"));
    command.args(arguments).current_dir(root()).env_remove("MQDOCTOR_LANG").stdin(Stdio::null());
    command
}

pub fn run(arguments: &[&str]) -> Output {
    command(arguments).output().unwrap()
}

pub fn text(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&text(&[arguments, &["--format", "json"]].concat())).unwrap()
}

/// What a command that must be refused says.
pub fn refusal(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// It was recorded with the lab's switches: on a busy cluster, with wrong clocks or with logs left out.
pub fn is_messy(name: &str) -> bool {
    name.contains("-messy-")
}

/// Its logs are as production has them: begun late, rotated, copied early or partly withheld.
pub fn is_from_a_shift(name: &str) -> bool {
    name.contains("-shift-") || name.contains("-night-")
}

pub fn recording(name: &str) -> String {
    let paths = RECORDINGS.map(|folder| format!("{folder}/{name}/logs.tar.xz"));
    paths.into_iter().find(|path| root().join(path).exists()).unwrap_or_else(|| panic!("no recording {name}"))
}

pub fn recorded(name: &str) -> Value {
    json(&[&recording(name)])
}

pub fn children(directory: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(root().join(directory)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn files_of(name: &str) -> Files {
    unpacked(&root().join(recording(name)))
}

/// The members of a `.tar.xz`.
pub fn unpacked(archive: &Path) -> Files {
    let packed = BufReader::new(File::open(archive).unwrap());
    let mut archive = tar::Archive::new(lzma_rust2::XzReader::new(packed, false));
    let member = |member: std::io::Result<tar::Entry<'_, _>>| {
        let (mut member, mut bytes) = (member.unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        (member.path().unwrap().display().to_string(), bytes)
    };
    let is_a_file =
        |member: &std::io::Result<tar::Entry<'_, _>>| member.as_ref().unwrap().header().entry_type().is_file();
    archive.entries().unwrap().filter(is_a_file).map(member).collect()
}

pub fn only(files: &Files, keep: impl Fn(&str) -> bool) -> Files {
    files.iter().filter(|(name, _)| keep(name)).map(|(name, bytes)| (name.clone(), bytes.clone())).collect()
}

pub fn files<const N: usize>(texts: [(&str, &str); N]) -> Files {
    texts.into_iter().map(|(name, text)| (name.into(), text.into())).collect()
}

/// A log directory that lasts as long as the value.
pub struct Logs(TempDir);

impl Logs {
    pub fn of(files: &Files) -> Self {
        let logs = Self(tempfile::tempdir().unwrap());
        fs::create_dir(logs.path()).unwrap();
        for (name, bytes) in files {
            let path = PathBuf::from(logs.join(name));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        logs
    }

    pub fn path(&self) -> String {
        self.beside("logs")
    }

    pub fn join(&self, name: &str) -> String {
        format!("{}/{name}", self.path())
    }

    pub fn beside(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }
}

pub fn diagnose(files: &Files) -> Value {
    json(&["diagnose", &Logs::of(files).path()])
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

/// For a key that a fixture may leave out.
pub fn optional_list(value: &Value) -> &[Value] {
    if value.is_null() { &[] } else { list(value) }
}

#[track_caller]
pub fn number(value: &Value) -> u64 {
    value.as_u64().expect("a number")
}

pub fn host<'a>(diagnosis: &'a Value, name: &str) -> &'a Value {
    list(&diagnosis["hosts"])
        .iter()
        .find(|host| host["name"] == name)
        .unwrap_or_else(|| panic!("no host {name}: {}", diagnosis["summary"]))
}

pub fn group<'a>(diagnosis: &'a Value, name: &str) -> &'a Value {
    list(&diagnosis["groups"]).iter().find(|group| group["name"] == name).unwrap_or_else(|| panic!("no group {name}"))
}

/// `name verdict cause` for every group that has a finding, by name.
pub fn group_verdicts(diagnosis: &Value) -> Vec<String> {
    let troubled = list(&diagnosis["groups"]).iter().filter(|group| !list(&group["findings"]).is_empty());
    let mut verdicts: Vec<String> = troubled.map(verdict_in_words).collect();
    verdicts.sort();
    verdicts
}

fn verdict_in_words(subject: &Value) -> String {
    [&subject["name"], &subject["verdict"], &subject["findings"][0]["cause"]]
        .map(|word| word.as_str().unwrap_or("-"))
        .join(" ")
}

/// Those of the hosts.
pub fn findings(diagnosis: &Value) -> impl Iterator<Item = &Value> {
    list(&diagnosis["hosts"]).iter().flat_map(|host| list(&host["findings"]))
}

/// `name verdict cause` for every host that is not healthy.
pub fn verdicts(diagnosis: &Value) -> Vec<String> {
    let ailing = list(&diagnosis["hosts"]).iter().filter(|host| host["verdict"] != "healthy");
    ailing.map(verdict_in_words).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Changes each line of each file. The change gets the file's name too.
pub fn map_lines(files: &Files, change: impl Fn(&str, &str) -> String) -> Files {
    let file = |(name, bytes): (&String, &Vec<u8>)| {
        (
            name.clone(),
            String::from_utf8_lossy(bytes)
                .lines()
                .map(|line| change(name, line) + "\n")
                .collect::<String>()
                .into_bytes(),
        )
    };
    files.iter().map(file).collect()
}

/// A line with its leading stamp moved by some seconds.
pub fn moved(line: &str, seconds: i64) -> String {
    match chrono::NaiveDateTime::parse_and_remainder(line, "%Y-%m-%d %H:%M:%S") {
        Ok((at, rest)) => format!("{}{rest}", (at + chrono::Duration::seconds(seconds)).format("%Y-%m-%d %H:%M:%S")),
        Err(_) => line.into(),
    }
}

/// A text with every stamp and epoch in it moved by some seconds.
pub fn all_moved(text: &str, seconds: i64) -> String {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([0-9]{4}-[0-9]{2}-[0-9]{2})([ T])([0-9:]{8})|(?-u:\b)1[78][0-9]{11}(?-u:\b)").unwrap()
    });
    let shift = |time: &Captures<'_>| match time.get(2) {
        Some(separator) => moved(&format!("{} {}", &time[1], &time[3]), seconds).replace(' ', separator.as_str()),
        None => (time[0].parse::<i64>().unwrap() + 1000 * seconds).to_string(),
    };
    // Stack frames are most of a client's log, and hold no time.
    text.split_inclusive('\n')
        .map(|line| if line.starts_with('\t') { line.into() } else { TIME.replace_all(line, shift) })
        .collect()
}

/// What a command prints, with its white space collapsed.
pub fn prose(arguments: &[&str]) -> String {
    text(arguments).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_has(text: &str, sentences: &[&str]) {
    for sentence in sentences {
        assert!(text.contains(sentence), "no '{sentence}' in: {text}");
    }
}

pub fn diagnose_fixture(name: &str) -> Value {
    json(&[&format!("fixtures/{name}")])
}

pub fn fixture_files(name: &str) -> Files {
    let directory = root().join("fixtures").join(name);
    let paths = walkdir::WalkDir::new(&directory).into_iter().map(|entry| entry.unwrap().into_path());
    let file = |path: PathBuf| {
        (path.strip_prefix(&directory).unwrap().to_str().unwrap().into(), std::fs::read(&path).unwrap())
    };
    paths.filter(|path| path.is_file()).map(file).collect()
}

/// With `UPDATE_EXPECTED` set, the file is rewritten first.
pub fn assert_file_holds(path: &str, fresh: &str) {
    let file = root().join(path);
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        std::fs::write(&file, fresh).unwrap();
    }
    let expected = std::fs::read_to_string(file).unwrap();
    let difference = expected.lines().zip(fresh.lines()).find(|(expected, fresh)| expected != fresh);
    assert!(expected == fresh, "{path} is out of date; the first line that differs: {difference:#?}");
}
