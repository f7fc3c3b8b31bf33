//! Finds all that one block says. It keeps no state, so blocks can be scanned side by side.

use super::citation::Citation;
use super::digest::ReadSettings;
use super::format::Formats;
use super::hit::{Need, Table};
use super::layout::Search;
use super::profile::Profile;
use super::remarks::{Finder, Sighting};
use super::searcher::Searcher;
use super::view::View;
use crate::input::{LineCounter, lines};
use crate::model::ParsedEvent;
use crate::time::Stamp;

/// What a block says. Its lines count from 0.
#[derive(Default)]
pub struct Findings {
    /// In the order of their lines, as the notices are.
    pub events: Vec<(ParsedEvent, Citation)>,
    pub notices: Vec<Sighting>,
    /// For each event that begins a run, the last sign of life before it in the block.
    pub lives_before: Vec<Option<Stamp>>,
    pub last_life: Option<Stamp>,
    /// The stamps of the first and last lines that have one.
    pub ends: Option<(Stamp, Stamp)>,
    pub lines: u32,
    /// The words of a collector's line, of which the start of the file had none.
    pub unread_pause: Option<&'static str>,
}

/// Scans the blocks of one file.
pub struct Scanner<'a> {
    formats: Formats<'a>,
    pub settings: &'a ReadSettings,
    pub profile: Profile,
    finder: Option<Finder<'a>>,
    everything: &'static Searcher,
    /// For the blocks before `--since`, of which only identity and settings are wanted.
    identity: Option<&'static Searcher>,
}

impl<'a> Scanner<'a> {
    pub fn new(formats: Formats<'a>, profile: Profile, settings: &'a ReadSettings) -> Self {
        let search = profile.search();
        let applies = |table: &&Table| match &search {
            Search::Only(tables) => tables.iter().any(|named| std::ptr::eq(*named, *table)),
            Search::Clients => table.writer.is_client(),
            Search::Everything => true,
        };
        let mut tables = Vec::from_iter(formats.iter().flat_map(|format| format.tables()).copied().filter(applies));
        let finder = Finder::new(settings, formats, &profile);
        let everything = Searcher::of(&tables, finder.as_ref().map(Finder::openings).unwrap_or_default());
        tables.retain(|table| table.need == Need::Identity);
        let identity = settings.skim_before.map(|_| Searcher::of(&tables, &[]));
        Self { formats, settings, profile, finder, everything, identity }
    }

    pub fn scan(&self, block: &str) -> Findings {
        let stamps = || lines(block).filter_map(|line| self.profile.own_stamp(line));
        let ends = stamps().next().zip(stamps().next_back());
        let is_early =
            |stamp: Stamp| stamp.has_date() && self.settings.skim_before.is_some_and(|limit| stamp.at < limit);
        // The events of its opening tell what a file is.
        let is_the_opening =
            |first: Stamp| self.profile.hints.usual_stamp.is_some_and(|opening| opening.at == first.at);
        let is_skimmed = |(first, last)| is_early(first) && is_early(last) && !is_the_opening(first);
        let skimmer = self.identity.filter(|_| ends.is_some_and(is_skimmed));

        let mut line_counter = LineCounter::new(block.as_bytes());
        let found = skimmer.unwrap_or(self.everything).search(
            block,
            &mut line_counter,
            self.profile.layout,
            self.profile.hints.is_doubled,
        );
        let mut findings = Findings {
            lives_before: found.run_starts.iter().map(|start| self.last_life_in(&block[..*start])).collect(),
            last_life: self.last_life_in(block),
            lines: line_counter.at(block.len()),
            ends,
            ..Findings::default()
        };
        if let (Some(finder), None) = (&self.finder, skimmer) {
            findings.notices = finder.sightings(block, &found.openings, &found.with_events);
        }
        findings.events = found.events;
        match &self.profile.hints.gc {
            Some(gc) if skimmer.is_none() => findings.events.extend((gc.scan)(block)),
            Some(_) => {}
            None => {
                let mut signs = self.formats.iter().flat_map(|format| format.signs_of_pauses()).copied();
                findings.unread_pause =
                    signs.find(|sign| found.openings.iter().any(|at| block[*at..].starts_with(sign)));
            }
        }
        if !findings.events.is_sorted_by_key(|(event, _)| event.line) {
            findings.events.sort_by_key(|(event, _)| event.line);
        }
        findings
    }

    /// Adds to `views` what is sought of a block that has been scanned.
    pub fn look(&self, views: &mut Vec<View>, block: &str, findings: &Findings, number_of: impl Fn(usize) -> u32) {
        let Some(sought) = &self.settings.sought else { return };
        let known = |index: usize| {
            let mut events = findings.events.iter().filter(|(event, _)| event.line as usize == index);
            let of_an_event = events.find_map(|(event, citation)| {
                sought.quote(ParsedEvent { text: Some(citation.excerpt(block.as_bytes())), ..event.clone() })
            });
            let notice = || findings.notices.iter().find(|notice| notice.line as usize == index);
            of_an_event.or_else(|| Some(notice()?.quotes(block.as_bytes(), self.formats, |line| line)?.message))
        };
        sought.look(views, block, &self.profile, number_of, known);
    }

    fn last_life_in(&self, text: &str) -> Option<Stamp> {
        let is_a_sign = |line: &&str| !self.formats.iter().any(|format| format.is_no_sign_of_life(line));
        lines(text).rev().filter(is_a_sign).find_map(|line| self.profile.own_stamp(line))
    }
}
