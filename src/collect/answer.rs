//! What `gather.sh` prints before its archive: a word and a value on each line, and texts with a `|` before each line.

use crate::time::{Instant, Millis, SECOND};
use std::io::{self, BufRead};

/// Whatever comes before it is a login's banner.
const GREETING: &str = "mqdoctor-gather 1";

#[derive(Debug, Default)]
pub struct Answer {
    /// The host's clock as it answered, and how far that was ahead of this one's.
    pub clock: Option<(Instant, Millis)>,
    pub name: String,
    /// As `+0800`.
    pub zone: String,
    pub addresses: Vec<String>,
    /// The kinds of server that it found running.
    pub running: Vec<String>,
    /// No server can have been hidden from it.
    pub sees_processes: bool,
    pub files: Vec<String>,
    pub settings: Vec<String>,
    pub unreadable: Vec<String>,
    /// Each with its name or path.
    pub texts: Vec<(String, String)>,
}

impl Answer {
    /// Says whether an archive follows.
    pub fn read_from(&mut self, output: &mut impl BufRead) -> io::Result<bool> {
        let mut has_begun = false;
        for line in output.split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            match &*line {
                _ if !has_begun => has_begun = line.ends_with(GREETING),
                "tar" => return Ok(true),
                _ => self.take(&line),
            }
        }
        if has_begun { Ok(false) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    fn take(&mut self, line: &str) {
        if let (Some(more), Some((_, text))) = (line.strip_prefix('|'), self.texts.last_mut()) {
            return text.extend([more, "\n"]);
        }
        let Some((word, value)) = line.split_once(' ') else { return };
        match word {
            "clock" => {
                let there = value.parse::<u32>().ok().map(|seconds| Instant(Millis::from(seconds) * SECOND));
                let here = Instant(chrono::Utc::now().timestamp_millis()).floor(SECOND);
                self.clock = there.map(|there| (there, there - here));
            }
            "name" => self.name = value.into(),
            "zone" => self.zone = value.into(),
            "address" => self.addresses.push(value.into()),
            "running" => self.running.extend(value.split(' ').next().map(String::from)),
            "sees-processes" => self.sees_processes = value == "yes",
            "file" => self.files.push(value.into()),
            "settings" => self.settings.push(value.into()),
            "unreadable" => self.unreadable.push(value.into()),
            "text" => self.texts.push((value.into(), String::new())),
            _ => {}
        }
    }
}
