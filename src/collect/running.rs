//! A command whose output is read as it comes, and which is ended if it falls silent.

use crate::phrase::{Phrase, phrase};
use crate::text::shell_word;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const CHUNK_BYTES: usize = 64 * 1024;
const CHUNKS_AHEAD: usize = 16;

pub struct Running {
    child: Child,
    complaints: File,
    chunks: Receiver<Vec<u8>>,
    in_hand: Cursor<Vec<u8>>,
    patience: Duration,
}

/// As it would be typed.
pub fn shown(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    Vec::from_iter(words.map(|word| shell_word(&word.to_string_lossy()))).join(" ")
}

impl Running {
    pub fn start(mut command: Command, input: &str, patience: Duration) -> Result<Self, Phrase> {
        let mut spawn = || {
            let complaints = tempfile::tempfile()?;
            let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(complaints.try_clone()?).spawn()?;
            io::Result::Ok((child, complaints))
        };
        let (mut child, complaints) = spawn().map_err(|error| {
            phrase!(
                "collect-cannot-run",
                program = command.get_program().to_string_lossy().to_string(),
                error = error.to_string()
            )
        })?;
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        let (stdin, stdout, input) = (child.stdin.take(), child.stdout.take(), input.to_owned());
        // Neither thread is waited for: a child's own children can hold its pipes open.
        std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        std::thread::spawn(move || {
            let (mut stdout, mut chunk) = (stdout?, vec![0; CHUNK_BYTES]);
            loop {
                let length = stdout.read(&mut chunk).ok().filter(|length| *length > 0)?;
                if sender.send(chunk[..length].to_vec()).is_err() {
                    return Some(());
                }
            }
        });
        Ok(Self { child, complaints, chunks, in_hand: Cursor::default(), patience })
    }

    /// `outcome` is that of reading its output. The error is in the command's own last words, if it had any.
    pub fn finish<T>(mut self, outcome: io::Result<T>) -> Result<T, Phrase> {
        let outcome = outcome.and_then(|value| io::copy(&mut self, &mut io::sink()).map(|_| value));
        if outcome.is_err() {
            _ = self.child.kill();
        }
        let status = self.child.wait().ok().filter(|status| !status.success());
        let mut complaints = Vec::new();
        _ = self.complaints.rewind().and_then(|()| self.complaints.read_to_end(&mut complaints));
        let last_words = String::from_utf8_lossy(&complaints).trim().lines().next_back().map(str::to_owned);
        match (outcome, status) {
            (Ok(value), None) => Ok(value),
            (Err(error), _) if error.kind() == io::ErrorKind::TimedOut => {
                Err(phrase!("collect-silent", length = self.patience.as_millis() as i64))
            }
            (Err(error), _) => Err(Phrase::of(last_words.unwrap_or(error.to_string()))),
            (Ok(_), Some(status)) => Err(Phrase::of(last_words.unwrap_or(status.to_string()))),
        }
    }
}

impl Read for Running {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.in_hand.position() == self.in_hand.get_ref().len() as u64 {
            match self.chunks.recv_timeout(self.patience) {
                Ok(chunk) => self.in_hand = Cursor::new(chunk),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::TimedOut.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.in_hand.read(buffer)
    }
}
