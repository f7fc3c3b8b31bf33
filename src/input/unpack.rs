//! Opens a file by its content, through any layers of compression and archives, down to text.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};

use std::sync::atomic::Ordering;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::discover::{Origin, Source};
use super::limits::{
    DEEPEST_PACKING, FREE_EXPANSION, GLANCE, LARGEST_HELD, LARGEST_WINDOW, MOST_EXPANSION, MOST_FILES, read_at_most,
};
use crate::phrase::{Phrase, phrase};

/// Text has hardly any control bytes; random bytes are 10% such.
const BINARY_SHARE: usize = 50;

/// A text that was found, or why there is none.
pub struct Entry<'a> {
    pub origin: Origin,
    pub text: Result<Text<'a>, Unread>,
}

/// Why a file was not read, or not to its end.
#[derive(Clone, Debug)]
pub enum Unread {
    /// It holds no text, so nothing is lost.
    NoText(Phrase),
    /// The user should look at it.
    Problem(Phrase),
}

impl Unread {
    pub fn reason(&self) -> Phrase {
        let (Self::NoText(reason) | Self::Problem(reason)) = self;
        reason.clone()
    }

    pub fn problem(&self) -> Option<Phrase> {
        match self {
            Self::NoText(_) => None,
            Self::Problem(reason) => Some(reason.clone()),
        }
    }
}

pub struct Text<'a> {
    /// The first [`GLANCE`] bytes.
    pub head: Vec<u8>,
    pub rest: &'a mut dyn Read,
    /// Set when the text is the file's own bytes, so that it can be read again.
    pub file: Option<&'a File>,
}

impl Text<'_> {
    pub fn is_all_in_head(&self) -> bool {
        self.head.len() < GLANCE
    }
}

/// Calls `visit` for the file, or for each member if it is an archive.
pub fn open(source: &Source, visit: &mut dyn FnMut(Entry<'_>)) {
    let mut opener = Opener { visit, source, unpacked: &Cell::new(0), members: 0 };
    let origin = source.origin.clone();
    // Even opening a pipe would wait for its writer.
    if let Some(reason) = &source.refused {
        return opener.refuse(origin, Unread::Problem(reason.clone()));
    }
    if let Some(held) = &source.held {
        return opener.layer(origin, &mut Counted(held.as_slice(), source), None, 0);
    }
    match source.path.as_ref().map(File::open) {
        // A file that is still growing ends where it did when it was found.
        Some(Ok(file)) if source.size > 0 => {
            opener.layer(origin, &mut Counted((&file).take(source.size), source), Some(&file), 0);
        }
        Some(Ok(file)) => opener.layer(origin, &mut Counted(file, source), None, 0),
        Some(Err(error)) => opener.refuse(origin, Unread::Problem(phrase!("file-not-opened", error = &error))),
        None => opener.layer(origin, &mut Counted(io::stdin().lock(), source), None, 0),
    }
}

struct Opener<'a> {
    visit: &'a mut dyn FnMut(Entry<'_>),
    source: &'a Source,
    unpacked: &'a Cell<u64>,
    members: usize,
}

impl Opener<'_> {
    fn refuse(&mut self, origin: Origin, reason: Unread) {
        (self.visit)(Entry { origin, text: Err(reason) });
    }

    fn layer(&mut self, origin: Origin, reader: &mut dyn Read, file: Option<&File>, depth: usize) {
        let outcome = if depth > DEEPEST_PACKING {
            Err(Unread::Problem(phrase!("packed-too-deep", layers = DEEPEST_PACKING)))
        } else if is_message_data(origin.file_name()) {
            Err(Unread::NoText(phrase!("message-data")))
        } else {
            self.try_layer(&origin, reader, file, depth)
                .map_err(|error| Unread::Problem(phrase!("file-not-read", error = &error)))
        };
        if let Err(reason) = outcome {
            self.refuse(origin, reason);
        }
    }

    fn try_layer(
        &mut self,
        origin: &Origin,
        reader: &mut dyn Read,
        file: Option<&File>,
        depth: usize,
    ) -> io::Result<()> {
        let (head, failure) = glance(reader);
        let mut rest = Failing { reader, failure };
        let mut whole = head.as_slice().chain(&mut rest);
        let decoder: Box<dyn Read> = match head.as_slice() {
            [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(whole)),
            // pzstd puts a skippable frame (RFC 8878, 3.1.2) before each ordinary one.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Box::new(zstd::Decoder::new(whole)?),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Box::new(lzma_rust2::XzReader::new_mem_limit(
                BufReader::new(whole),
                true,
                (LARGEST_WINDOW / 1024) as u32,
            )),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(whole))
            }
            [b'P', b'K', 3, 4, ..] => {
                return match file {
                    Some(file) => self.zip(origin, BufReader::new(file), depth),
                    None => self.zip(origin, held_in_memory(&mut whole)?, depth),
                };
            }
            _ if head.get(257..262) == Some(b"ustar") => return self.tar(origin, &mut whole, depth),
            // logrotate's copytruncate leaves a hole where the old text was.
            [0, ..] => Box::new(after_zeros(whole)?),
            [] => {
                return rest.read(&mut [0]).map(|_| self.refuse(origin.clone(), Unread::NoText(phrase!("empty-file"))));
            }
            _ if is_binary(&head) => {
                let reason = match origin.may_hold_logs() {
                    true => Unread::Problem(phrase!("packed-in-an-unknown-way")),
                    false => Unread::NoText(phrase!("binary-file")),
                };
                self.refuse(origin.clone(), reason);
                return Ok(());
            }
            _ if !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r') => Box::new(BareReturns(whole)),
            _ => {
                (self.visit)(Entry { origin: origin.clone(), text: Ok(Text { head, rest: &mut rest, file }) });
                return Ok(());
            }
        };
        let mut bounded = Bounded { reader: decoder, source: self.source, unpacked: self.unpacked };
        self.layer(origin.clone(), &mut bounded, None, depth + 1);
        Ok(())
    }

    fn member(&mut self, origin: Origin, reader: &mut dyn Read, depth: usize) -> io::Result<()> {
        self.members += 1;
        if self.members > MOST_FILES {
            return Err(io::Error::other(phrase!("too-many-members", limit = MOST_FILES)));
        }
        self.layer(origin, reader, None, depth + 1);
        Ok(())
    }

    fn tar(&mut self, origin: &Origin, reader: &mut dyn Read, depth: usize) -> io::Result<()> {
        for member in tar::Archive::new(&mut *reader).entries()? {
            let mut member = member?;
            let (origin, kind) =
                (origin.member(&String::from_utf8_lossy(&member.path_bytes())), member.header().entry_type());
            if kind.is_file() || kind.is_gnu_sparse() {
                self.member(origin, &mut member, depth)?;
            } else if !kind.is_dir() && !kind.is_pax_global_extensions() {
                self.refuse(origin, Unread::Problem(phrase!("special-member")));
            }
        }
        // The checksum of a compressed archive comes after tar's own end.
        io::copy(reader, &mut io::sink()).map(drop).map_err(|_| io::Error::other(phrase!("archive-fails-its-checksum")))
    }

    fn zip(&mut self, origin: &Origin, reader: impl Read + Seek, depth: usize) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(reader)?;
        let names: Vec<String> = archive.file_names_raw().map(|name| super::decode(name).into_owned()).collect();
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.ends_with(['/', '\\'])) {
            match archive.by_index(index) {
                Ok(reader) => {
                    let mut bounded = Bounded { reader, source: self.source, unpacked: self.unpacked };
                    self.member(origin.member(name), &mut bounded, depth)?;
                }
                Err(error) => {
                    let reason = phrase!("member-not-read", error = error.to_string());
                    self.refuse(origin.member(name), Unread::Problem(reason));
                }
            }
        }
        Ok(())
    }
}

/// The first bytes, and the error that ended them early. What came before an error is still worth reading.
fn glance(reader: &mut dyn Read) -> (Vec<u8>, Option<io::Error>) {
    let mut head = Vec::with_capacity(GLANCE);
    let failure = reader.take(GLANCE as u64).read_to_end(&mut head).err();
    (head, failure)
}

/// Commit logs and segments are named by their offset. They can open with a gigabyte of zeros, so they go by name.
fn is_message_data(name: &str) -> bool {
    name.bytes().take_while(u8::is_ascii_digit).count() == 20
}

fn is_binary(head: &[u8]) -> bool {
    let control = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    control * BINARY_SHARE > head.len() - bytecount::count(head, 0)
}

fn held_in_memory(reader: &mut dyn Read) -> io::Result<Cursor<Vec<u8>>> {
    let Some(bytes) = read_at_most(reader, LARGEST_HELD)? else {
        return Err(io::Error::other(phrase!("nested-zip-too-large", mib = LARGEST_HELD >> 20)));
    };
    Ok(Cursor::new(bytes))
}

fn after_zeros<R: Read>(reader: R) -> io::Result<BufReader<R>> {
    let mut reader = BufReader::with_capacity(GLANCE, reader);
    loop {
        let zeros = reader.fill_buf()?.iter().take_while(|byte| **byte == 0).count();
        if zeros == 0 {
            return Ok(reader);
        }
        reader.consume(zeros);
    }
}

/// Hands on an error that was met in reading ahead, once the bytes before it are used up.
struct Failing<'a> {
    reader: &'a mut dyn Read,
    failure: Option<io::Error>,
}

impl Read for Failing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.failure.take().map_or_else(|| self.reader.read(buffer), Err)
    }
}

/// A text whose lines end in a carriage return alone.
struct BareReturns<R>(R);

impl<R: Read> Read for BareReturns<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        buffer[..read].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(read)
    }
}

/// Notes how much of a source has been read.
struct Counted<'a, R>(R, &'a Source);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|read| _ = self.1.bytes_read.fetch_add(*read as u64, Ordering::Relaxed))
    }
}

/// Stops a file that unpacks to far more than logs do.
struct Bounded<'a, R> {
    reader: R,
    source: &'a Source,
    unpacked: &'a Cell<u64>,
}

impl<R: Read> Read for Bounded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packed = self.source.size.max(self.source.bytes_read.load(Ordering::Relaxed));
        if self.unpacked.get() > FREE_EXPANSION.max(packed * MOST_EXPANSION) {
            return Err(io::Error::other(phrase!("unpacks-too-far", times = MOST_EXPANSION)));
        }
        self.reader.read(buffer).inspect(|read| self.unpacked.set(self.unpacked.get() + *read as u64))
    }
}
