//! A file's zone, and how it was found.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::Writer;
use crate::read::Recognised;
use crate::time::{Clock, Instant, Stamp, Zone};

/// In order of trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ClockSource {
    Forced,
    Stamp,
    Epoch,
    Container,
    ProductDefault,
    SameHost,
    TzFlag,
    /// A server logged the client's connection.
    Connection,
    Aligned,
    /// Taken to be the brokers' zone, for want of anything better.
    Assumed,
}

impl ClockSource {
    pub fn is_known(self) -> bool {
        self != Self::Assumed
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileClock {
    pub zone: Zone,
    pub source: ClockSource,
    /// The offset was chosen to make errors meet stalls, so their meeting proves nothing.
    pub fitted: bool,
    /// It holds even for stamps that name another offset.
    pub overrules_stamps: bool,
}

impl FileClock {
    /// `previous` is that of the line before, and settles the hour that a change of summer time repeats.
    #[inline]
    pub fn instant(&self, stamp: Stamp, previous: Option<Instant>) -> Option<Instant> {
        match stamp.clock {
            Clock::Zoned(_) if self.overrules_stamps => Some(self.zone.instant(stamp.at, previous)),
            Clock::Wall => Some(self.zone.instant(stamp.at, previous)),
            _ => stamp.instant(),
        }
    }
    pub fn new(zone: Zone, source: ClockSource) -> Self {
        Self { zone, source, fitted: false, overrules_stamps: false }
    }
}

/// The zone that most server logs are written in, or failing that any log.
pub fn brokers_zone(clocks: &[Option<FileClock>], recognised: &[Recognised]) -> Option<Zone> {
    let mut votes: Vec<(Writer, &Zone, usize)> = Vec::new();
    for (clock, what) in clocks.iter().zip(recognised) {
        let (Some(clock), Some(main)) = (clock.as_ref().filter(|clock| clock.source.is_known()), what.writer) else {
            continue;
        };
        match votes.iter_mut().find(|(writer, zone, _)| *writer == main && **zone == clock.zone) {
            Some((_, _, files)) => *files += 1,
            None => votes.push((main, &clock.zone, 1)),
        }
    }
    votes.into_iter().min_by_key(|(writer, _, files)| (writer.rank(), Reverse(*files))).map(|(_, zone, _)| zone.clone())
}
