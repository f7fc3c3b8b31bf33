//! How the lines of a file are laid out, which says which messages can be in it.

use super::head::{Head, Hints, holds_any};
use super::hit::Table;
use crate::input::{Boundary, decode};
use crate::model::{ParsedEvent, System, Writer};
use crate::phrase::{Phrase, phrase};
use crate::text::{is_exception_line, is_frame};
use crate::time::{Offset, Stamp};

/// In every markdown and HTML report.
pub const OWN_MARK: &str = "<!-- written by mqdoctor -->";

/// What terminal text puts before the first piece of evidence, in each language.
const EVIDENCE_LABELS: [&str; 2] = ["  Evidence  ", "  证据  "];

#[derive(Debug)]
pub struct Layout {
    pub fits: fn(&Head<'_>) -> bool,
    pub search: fn(&Hints) -> Search,
    pub notices: NoticesOf,
    /// The file's system, given the one that it mentions.
    pub system: fn(Option<System>) -> Option<System>,
    /// The writer that the layout alone suggests.
    pub writer: fn(&Hints) -> Option<Writer>,
    /// Whose the file is taken for if none of its lines says, and one of these writes beside it.
    pub adopters: fn(&Hints, Option<Writer>) -> &'static [Writer],
    /// The zone that the product's own logging files fix, whatever the host's.
    pub zone: Option<Offset>,
    /// `None` if each record begins with a stamp.
    pub boundary: Option<Boundary>,
    /// Mends what the product is known to get wrong in a stamp.
    pub correction: Option<fn(Stamp) -> Stamp>,
    /// A word in the name of a file that holds nothing else. Any other may be standard output or an export, and is
    /// searched for everything.
    pub own_name: Option<&'static str>,
    /// Why files of this layout are not read.
    pub skipped: Option<fn() -> Phrase>,
    /// Even over hours, such a file may hold no known line.
    pub may_be_quiet: bool,
    /// It is a command's output, which no process of the cluster wrote.
    pub is_a_listing: bool,
    /// For the host's own records, whose lines only make sense in order. No tables are searched.
    pub line_reader: Option<fn() -> Box<dyn LineReader>>,
}

pub trait LineReader: Send + Sync {
    fn take(&mut self, line: &str, number: u32, events: &mut Vec<ParsedEvent>);

    /// What is wrong with the file, once all of it has been read.
    fn problem(&self) -> Option<Phrase> {
        None
    }
}

/// The tables that a file is searched with.
pub enum Search {
    Only(Vec<&'static Table>),
    Clients,
    Everything,
}

/// Whose warnings and errors a file can hold.
#[derive(Clone, Copy, Debug)]
pub enum NoticesOf {
    Product(System),
    Anyone,
    /// It holds only figures.
    Nobody,
}

impl Layout {
    /// What holds for a layout that does not say otherwise.
    pub const PLAIN: Self = Self {
        fits: |_| false,
        search: |_| Search::Everything,
        notices: NoticesOf::Anyone,
        system: |mentioned| mentioned,
        writer: |_| None,
        adopters: |_, _| &[],
        zone: None,
        boundary: None,
        correction: None,
        own_name: None,
        skipped: None,
        may_be_quiet: false,
        is_a_listing: false,
        line_reader: None,
    };

    /// The same for a listing.
    pub const LISTING: Self = Self { notices: NoticesOf::Nobody, system: |_| None, is_a_listing: true, ..Self::PLAIN };

    #[inline(always)]
    pub fn corrected(&self, stamp: Stamp) -> Stamp {
        self.correction.map_or(stamp, |correct| correct(stamp))
    }

    /// The kernel, a supervisor or a monitor wrote it, and it is about every process on the host.
    pub fn is_the_hosts(&self) -> bool {
        self.line_reader.is_some()
    }

    /// It is none that a product ships, so the file is an application's or has an edited pattern.
    pub fn is_custom(&self) -> bool {
        self == &STAMPED || self == &UNSTAMPED
    }
}

/// Each layout is one static.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Search {
    /// These tables, unless the file is short enough to be a paste.
    pub fn unless_short(hints: &Hints, tables: &[&'static Table]) -> Self {
        if hints.is_short { Self::Everything } else { Self::Only(tables.to_vec()) }
    }
}

/// A report of ours, saved beside the logs. Its quotes are not events.
pub static OWN_OUTPUT: Layout = Layout {
    fits: |head| {
        holds_any(head.text, &[OWN_MARK]) || head.text.starts_with("{\n  \"schema\": ") || cites_as_we_do(head)
    },
    search: |_| Search::Only(Vec::new()),
    notices: NoticesOf::Nobody,
    skipped: Some(|| phrase!("own-output")),
    ..Layout::PLAIN
};

pub static STAMPED: Layout = Layout {
    fits: |head| head.has_stamps(),
    search: |hints| if hints.has_client && !hints.is_short { Search::Clients } else { Search::Everything },
    // An application's log with no known line in it shows that no send finally failed.
    adopters: |_, writer| if matches!(writer, None | Some(Writer::Anyone)) { &Writer::CLIENTS } else { &[] },
    ..Layout::PLAIN
};

pub static UNSTAMPED: Layout = Layout {
    fits: |_| true,
    // What a server printed before its logging began.
    adopters: |hints, _| if hints.is_standard_output { &Writer::BROKERS } else { &[] },
    boundary: Some(begins_without_a_stamp),
    ..Layout::PLAIN
};

/// Terminal text bears no mark, but its evidence is an indented `host/file:12`, two spaces, and the quote.
fn cites_as_we_do(head: &Head<'_>) -> bool {
    const OPENING_LINES: usize = 80;
    let is_a_place = |cell: &str| {
        let place = cell.trim_start_matches([' ', '-']).rsplit_once(':');
        place.is_some_and(|(file, line)| file.contains('.') && !file.contains(' ') && line.parse::<u32>().is_ok())
    };
    let cites = |line: &str| {
        let cells: Vec<&str> = line.split("  ").filter(|cell| !cell.trim().is_empty()).collect();
        let has_a_quote = |place: usize| cells.len() == place + 2 && is_a_place(cells[place]);
        (line.starts_with("  - ") && has_a_quote(0))
            || (EVIDENCE_LABELS.iter().any(|label| line.starts_with(label)) && has_a_quote(1))
    };
    head.text.lines().take(OPENING_LINES).any(cites)
}

/// An exception belongs to the line before it, unless that ends an earlier trace.
pub fn begins_without_a_stamp(previous: &[u8], line: &[u8]) -> bool {
    let is_indented = line.first().is_none_or(u8::is_ascii_whitespace);
    let is_its_exception = || is_exception_line(&decode(line)) && !is_frame(previous);
    !is_indented && !is_frame(line) && !line.starts_with(b"Caused by") && !is_its_exception()
}
