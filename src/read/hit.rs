//! The rows of the message tables, and what a row's parser gets to see.

use super::fields::find;
use crate::input::lines;
use crate::model::{Kind, Writer};
use crate::text::is_exception_line;
use crate::time::Stamp;

/// A parser sees no more of a line than this. Payload dumps run to megabytes.
pub const LONGEST_PARSED_LINE: usize = 16 * 1024;

/// One message: a literal that only it holds, and how to read the line around that literal.
///
/// A needle of 15 bytes or more costs nothing to search for. Shorter ones need a pass of their own.
pub struct Message {
    pub needle: &'static str,
    pub parse: for<'a> fn(&Hit<'a>) -> Option<Found<'a>>,
}

pub const fn message(needle: &'static str, parse: for<'a> fn(&Hit<'a>) -> Option<Found<'a>>) -> Message {
    Message { needle, parse }
}

/// The messages of one kind of program.
pub struct Table {
    pub writer: Writer,
    pub need: Need,
    pub messages: &'static [Message],
}

/// When a table is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Usual,
    /// Even where `--since` skips the rest: it says who the writer is.
    Identity,
}

/// What only some commands need, and the others should not pay for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// Notices are counted by the minute and not by the hour, so that a period can be cut out.
    pub minutes_of_notices: bool,
    /// Every minute's counts are kept, for the SQL table `topics`.
    pub topics: bool,
    /// Even in a storm, each event is kept by itself.
    pub every_event: bool,
    /// The period may begin earlier than was asked, if an incident would be misjudged without its beginning.
    pub whole_incidents: bool,
}

/// A needle in its line.
pub struct Hit<'a> {
    pub line: &'a str,
    /// The line before the needle.
    pub before: &'a str,
    /// The line from the needle on.
    pub from_needle: &'a str,
    /// The line after the needle.
    pub rest: &'a str,
    /// The stamped line that this one belongs to; often this one itself.
    pub header: &'a str,
    /// The block after this line.
    pub following: &'a str,
}

impl<'a> Hit<'a> {
    /// The lines after this one in the same record.
    pub fn continuation(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = lines(self.following).take_while(|line| Stamp::of_line(line.as_bytes()).is_none());
        own.map(|line| line[..line.floor_char_boundary(LONGEST_PARSED_LINE)].trim_ascii_end())
    }

    /// The innermost exception of the record's trace.
    pub fn root_exception(&self) -> Option<&'a str> {
        let mut exceptions = self.continuation().filter(|line| is_exception_line(line));
        let first = exceptions.next()?;
        Some(exceptions.filter(|line| line.contains("Caused by")).last().unwrap_or(first))
    }

    /// The thread, in the stock RocketMQ layout `TS LEVEL thread - message`.
    pub fn thread(&self) -> &'a str {
        let prefix = self.before.split_once(" - ").map_or(self.before, |(prefix, _)| prefix);
        prefix.rsplit(' ').next().unwrap_or_default()
    }

    #[inline]
    pub fn header_has(&self, text: &str) -> bool {
        find(&self.header.as_bytes()[..self.header.len().min(LONGEST_PARSED_LINE)], text).is_some()
    }
}

/// What a parser made of a hit.
pub struct Found<'a> {
    pub kind: Kind,
    pub duration_ms: f64,
    /// The piece of the line to cite, if not the whole message.
    pub cited: Option<&'a str>,
}

impl<'a> Found<'a> {
    pub fn citing(self, piece: &'a str) -> Self {
        Self { cited: Some(piece), ..self }
    }
}

impl<'a> Hit<'a> {
    /// It has no stamp of its own, and the one further up need not be its time.
    pub fn borrows_a_stamp(&self) -> bool {
        !self.header.is_empty() && Stamp::of_line(self.line.as_bytes()).is_none()
    }

    /// An event that cites the reason for it, if the record has a trace.
    pub fn found_with_reason(&self, kind: Kind) -> Option<Found<'a>> {
        Some(Found { cited: self.root_exception(), ..kind.found()? })
    }
}

impl Kind {
    pub fn found<'a>(self) -> Option<Found<'a>> {
        self.lasting(0)
    }

    /// For a needle that other messages hold too.
    pub fn found_if<'a>(self, is_meant: bool) -> Option<Found<'a>> {
        if is_meant { self.found() } else { None }
    }

    pub fn lasting<'a>(self, millis: u32) -> Option<Found<'a>> {
        Some(Found { kind: self, duration_ms: f64::from(millis), cited: None })
    }
}
