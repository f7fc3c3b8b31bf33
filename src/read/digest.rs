//! All that is kept of one file, and how it is to be read.

use std::sync::LazyLock;

use super::catalogue::Catalogue;
use super::dense::{MOST_SINGLE_EVENTS, Storm};
use super::format::Formats;
use super::hit::Wanted;
use super::profile::Profile;
use super::tallies::Tallied;
use super::view::{Sought, View};
use crate::input::{Origin, Unread};
use crate::model::{Lag, Name, ParsedEvent};
use crate::text::Quote;
use crate::time::{Instant, Local, Offset, Stamp};

pub struct ReadSettings {
    pub storm: Storm,
    /// It is read when the first file needs it. A GC log does not.
    pub catalogue: LazyLock<&'static Catalogue, Box<dyn FnOnce() -> &'static Catalogue + Send>>,
    pub wanted: Wanted,
    /// Blocks that end before this reading of their own clock are only skimmed for identity and settings.
    pub skim_before: Option<Local>,
    pub block_bytes: usize,
    pub sought: Option<Sought>,
}

impl ReadSettings {
    pub fn new(catalogue: impl FnOnce() -> &'static Catalogue + Send + 'static, wanted: Wanted) -> Self {
        let catalogue = LazyLock::new(Box::new(catalogue) as _);
        let storm = Storm::beyond(if wanted.every_event { usize::MAX } else { MOST_SINGLE_EVENTS });
        // A block stays in the second-level cache while several searches pass over it.
        Self { storm, catalogue, wanted, skim_before: None, block_bytes: 128 * 1024, sought: None }
    }
}

/// One reading of a file, with what an earlier one has learnt.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub formats: Formats<'a>,
    pub settings: &'a ReadSettings,
    /// Brokers share the file, and each line is to go to the one that it names.
    pub speaker_of: Option<fn(&str) -> Option<&str>>,
    /// Words that come only after its start, and count as if they were in it.
    pub further_on: &'static str,
    /// What its start suggests may be relied on, since a second reading can put that right.
    pub may_guess: bool,
}

impl<'a> Reading<'a> {
    pub fn first(formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        Self { formats, settings, speaker_of: None, further_on: "", may_guess: false }
    }
}

/// All that is kept of one file.
#[derive(Clone, Debug, Default)]
pub struct Digest {
    pub origin: Origin,
    /// `None` if it is not text.
    pub profile: Option<Profile>,
    /// In the order of their lines.
    pub events: Vec<ParsedEvent>,
    /// Its dense events are still one for each line.
    pub awaits_folding: bool,
    pub notices: Vec<Tallied>,
    /// The stamps of the first and last lines that have one.
    pub ends: Option<(Stamp, Stamp)>,
    /// The stamp of the last line that shows a server running.
    pub last_life: Option<Stamp>,
    /// The file's zone, if a container's wrapper showed it.
    pub offset_seen: Option<(Instant, Offset)>,
    /// It is one broker's part of a file that several write to.
    pub speaker: Option<Name>,
    /// It is one program's part of a file, such as syslog, in which any program may write.
    pub is_among_programs: bool,
    pub lines: u64,
    pub bytes: u64,
    /// The start of its first line, to show what was not understood.
    pub sample: Quote,
    pub unread: Option<Unread>,
    /// The words of a collector's line, if such lines were not looked for because its start had none.
    pub unread_pause: Option<&'static str>,
    /// One for each place that was sought.
    pub views: Vec<View>,
}

impl Digest {
    pub fn unread(origin: Origin, reason: Unread) -> Self {
        Self { origin, unread: Some(reason), ..Self::default() }
    }

    pub fn was_mistaken_for_an_applications(&self) -> bool {
        let is_a_guess = |profile: &Profile| profile.hints.is_an_applications && !profile.hints.has_client;
        let is_a_servers = |event: &ParsedEvent| event.writer.is_server();
        self.profile.as_ref().is_some_and(is_a_guess) && self.events.iter().any(is_a_servers)
    }

    /// What it lists, if it is a listing.
    pub fn lags(&self) -> impl Iterator<Item = &Lag> {
        let is_a_listing = self.profile.as_ref().is_some_and(|profile| profile.layout.is_a_listing);
        self.events.iter().take_while(move |_| is_a_listing).flat_map(ParsedEvent::listed_lags)
    }
}
