//! The one place that decides what a file is: at a glance, again once its events are known, and last by its
//! neighbours. Names only ever confirm.

use std::collections::BTreeSet;

use super::digest::Digest;
use super::format::{Formats, signed};
use super::head::{Head, Hints};
use super::layout::{OWN_OUTPUT, STAMPED, UNSTAMPED};
use super::log_kind::LogKind;
use super::mixed::mixed_brokers;
use super::profile::Profile;
use super::tallies::Tallied;
use crate::input::{Unread, count_lines};
use crate::model::{Level, ParsedEvent, Shelf, Writer};
use crate::phrase::{Arg, Phrase, phrase};

/// A few records with their stack traces.
const LONGEST_PASTE: u64 = 200;

static LISTING: LogKind = LogKind { id: "group-listing", ..LogKind::PLAIN };

/// What a file turned out to be.
#[derive(Clone, Debug, Default)]
pub struct Recognised {
    pub log: Option<&'static LogKind>,
    /// The program that wrote most of it.
    pub writer: Option<Writer>,
    /// Its events prove that writer, rather than its layout suggesting it.
    pub is_proven: bool,
    /// Its name agrees with its layout on that writer.
    pub is_named_so: bool,
    /// It is the host's own record, and has no writer.
    pub is_the_hosts: bool,
    /// It stays skipped, whatever lies beside it.
    pub is_refused: bool,
    pub skipped: Option<Phrase>,
    pub warning: Option<Phrase>,
}

/// By the first bytes of a file, which are all of it if it `is_short`.
pub fn at_a_glance(formats: Formats<'_>, file_name: &str, text: &str, is_short: bool) -> Profile {
    let head = Head::new(file_name, text);
    let is_paste = is_short && count_lines(text.as_bytes()) <= LONGEST_PASTE;
    let mut hints = Hints { is_short, is_paste, is_standard_output: file_name.contains(".out"), ..Hints::default() };
    if (OWN_OUTPUT.fits)(&head) {
        return Profile { layout: &OWN_OUTPUT, hints };
    }
    let mut layouts = formats.iter().flat_map(|format| format.layouts()).copied().chain([&STAMPED]);
    let layout = layouts.find(|layout| (layout.fits)(&head)).unwrap_or(&UNSTAMPED);
    hints.system = (layout.system)(formats.iter().find_map(|format| format.mentioned_in(&head)));
    hints.has_its_layouts_name = layout.own_name.is_some_and(|word| file_name.to_lowercase().contains(word));
    (hints.usual_stamp, hints.is_doubled) = (head.usual_stamp(), head.is_doubled());
    hints.has_only_warnings = !head.mentions(&["INFO"]) && head.mentions(&["WARN", "ERROR"]);
    hints.is_signed = signed(formats, text).is_some();
    for format in formats {
        format.add_hints(&head, &mut hints);
    }
    // A broker is a client of its peers too.
    hints.has_client &= hints.broker_id.is_none();
    Profile { layout, hints }
}

/// Also gives the events that any program could have written to the file's main writer.
pub fn by_its_events(formats: Formats<'_>, digest: &mut Digest) -> Recognised {
    let problem = digest.unread.as_ref().and_then(Unread::problem);
    let Some(profile) = &digest.profile else {
        let skipped = digest.unread.as_ref().map(Unread::reason);
        return Recognised { skipped, warning: problem, ..Recognised::default() };
    };
    if profile.layout.is_a_listing {
        let skipped = digest.events.is_empty().then(|| phrase!("listing-without-rows"));
        return Recognised { log: Some(&LISTING), skipped, warning: problem, ..Recognised::default() };
    }
    if profile.layout.is_the_hosts() {
        let log = all_logs(formats).find(|log| log.writers.is_empty() && (log.holds)(profile.layout, &digest.events));
        return Recognised { log, is_the_hosts: true, warning: problem, ..Recognised::default() };
    }
    let Authors { proven, anyones, has_a_client } = Authors::of(formats, &digest.events);
    if let Some(brokers) = mixed_brokers(formats, digest) {
        let problem = Some(phrase!("brokers-mixed", brokers = Arg::list(brokers)));
        return Recognised { skipped: problem.clone(), warning: problem, is_refused: true, ..Recognised::default() };
    }
    let is_another_programs = digest.is_among_programs && profile.layout.is_custom() && !profile.hints.is_signed;
    let writer = proven.or_else(|| suggested_writer(profile, &digest.events).filter(|_| !is_another_programs));
    if writer.is_none() && is_another_programs {
        let skipped = Some(phrase!("another-programs-lines"));
        return Recognised { skipped, warning: problem, is_refused: true, ..Recognised::default() };
    }
    let is_a_servers = proven.is_some_and(|writer| !writer.is_client()) && !profile.hints.has_client;
    // A server's own calls to its peers fail in the words of a client.
    let drops_clients = has_a_client && is_a_servers && !profile.hints.is_short;
    for index in anyones {
        let own = &mut digest.events[index].writer;
        *own = writer.filter(|_| !(drops_clients && own.is_client())).unwrap_or(*own);
    }
    if drops_clients {
        digest.events.retain(|event| !event.writer.is_client());
    }
    let was_left_unread = !profile.hints.is_short && profile.is_foreign() && digest.origin.may_hold_logs();
    let unread = was_left_unread.then(|| phrase!("no-log-at-its-start", sample = &digest.sample));
    let warning = problem.or_else(|| oddity(formats, digest, profile)).or(unread);
    let skipped = match (profile.layout.skipped, writer) {
        (Some(reason), _) => Some(reason()),
        (None, None) => Some(warning.clone().unwrap_or(phrase!("not-a-log"))),
        (None, Some(_)) => None,
    };
    let log = writer.and_then(|writer| log_of(formats, writer, profile, &digest.events));
    let is_named_so = writer.is_some() && writer == profile.hints.named_for;
    Recognised { log, writer, is_proven: proven.is_some(), is_named_so, skipped, warning, ..Recognised::default() }
}

/// What a file's events show of who wrote them.
#[derive(Default)]
struct Authors {
    proven: Option<Writer>,
    /// The places of the events that any program could have written.
    anyones: Vec<usize>,
    has_a_client: bool,
}

impl Authors {
    fn of(formats: Formats<'_>, events: &[ParsedEvent]) -> Self {
        let mut authors = Self::default();
        for (index, event) in events.iter().enumerate() {
            authors.has_a_client |= event.writer.is_client();
            if event.shelf() == Shelf::Others && formats.iter().any(|format| format.is_logged_by_any_role(event)) {
                authors.anyones.push(index);
                continue;
            }
            if authors.proven.is_none_or(|proven| event.writer.rank() < proven.rank()) {
                authors.proven = Some(event.writer);
            }
        }
        authors
    }
}

impl Recognised {
    /// Its writer, if that is sure enough to adopt the files beside it. A client library's layout is as good as proof.
    pub fn sure_writer(&self) -> Option<Writer> {
        let is_a_librarys = |writer: &Writer| writer.is_client() && self.log.is_some_and(|log| !log.is_an_applications);
        self.writer.filter(|writer| self.is_proven || self.is_named_so || is_a_librarys(writer))
    }

    /// Uses a file that has nothing to show but notices. Beside logs, a script or a note must not pass for one.
    pub fn by_its_notices(&mut self, formats: Formats<'_>, digest: &Digest, is_beside_logs: bool) {
        let (None, false, Some(profile)) = (self.writer, self.is_refused, &digest.profile) else { return };
        let is_telling = |Tallied { remark, .. }: &Tallied| {
            let is_a_record = digest.ends.is_some() && remark.level >= Some(Level::Warn);
            if is_beside_logs {
                is_a_record && remark.system.is_some()
            } else {
                let looks_like_a_products = profile.hints.is_paste && !profile.layout.is_custom();
                remark.system.is_some() || remark.wording.entry().is_some() || looks_like_a_products
            }
        };
        if digest.notices.iter().any(is_telling) {
            self.writer = Some(Writer::Anyone);
            self.log = log_of(formats, Writer::Anyone, profile, &[]);
            self.skipped = None;
        }
    }

    /// A log with no known line in it still belongs with its neighbours: a name server's side files are not a broker's.
    pub fn among(&mut self, neighbours: &BTreeSet<Writer>, formats: Formats<'_>, profile: &Profile) {
        if self.is_proven || self.is_named_so || self.is_refused {
            return;
        }
        let adopters = (profile.layout.adopters)(&profile.hints, self.writer);
        if let Some(&adopter) = adopters.iter().find(|adopter| neighbours.contains(adopter)) {
            self.writer = Some(adopter);
            self.log = log_of(formats, adopter, profile, &[]);
            // A proxy has a broker.log too, and little to say in it.
            let may_be_quiet = self.log.is_some_and(|log| !log.is_never_quiet);
            self.warning.take_if(|warning| may_be_quiet && warning.id == "no-known-line");
            self.skipped = None;
        }
    }
}

fn suggested_writer(profile: &Profile, events: &[ParsedEvent]) -> Option<Writer> {
    let hints = &profile.hints;
    (profile.layout.writer)(hints).or(match hints.system {
        Some(system) if hints.has_client => Some(system.client()),
        Some(system) if !events.is_empty() => Some(system.server()),
        _ => events.iter().map(|event| event.writer).find(|writer| *writer != Writer::Anyone),
    })
}

fn all_logs(formats: Formats<'_>) -> impl Iterator<Item = &'static LogKind> {
    formats.iter().flat_map(|format| format.logs()).copied()
}

fn log_of(formats: Formats<'_>, writer: Writer, profile: &Profile, events: &[ParsedEvent]) -> Option<&'static LogKind> {
    all_logs(formats).find(|log| log.writers.contains(&writer) && (log.holds)(profile.layout, events))
}

/// What is amiss with a file that is named like a known log.
fn oddity(formats: Formats<'_>, digest: &Digest, profile: &Profile) -> Option<Phrase> {
    if profile.layout.skipped.is_some() {
        return None;
    }
    let name = digest.origin.file_name();
    let namesake = all_logs(formats).find(|log| log.file_names.iter().any(|known| name.contains(known)))?;
    let is_dated = digest.ends.is_some_and(|(first, _)| first.has_date());
    let sample = &digest.sample;
    match (is_dated, digest.events.is_empty()) {
        (false, true) => Some(phrase!("no-stamp-read", sample)),
        (false, false) if !profile.hints.is_short => Some(phrase!("no-date-read", sample)),
        (true, true) if namesake.is_never_quiet && !profile.layout.may_be_quiet => {
            Some(phrase!("no-known-line", sample))
        }
        _ => None,
    }
}
