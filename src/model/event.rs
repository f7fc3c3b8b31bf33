//! One thing that a log says.

use super::group_news::Lag;
use super::host::HostRecord;
use super::kind::Kind;
use super::name::ClientId;
use super::role::Writer;
use crate::text::Excerpt;
use crate::time::{Instant, Millis, SECOND, Span, Stamp, rounded};

/// `When` is a [`Stamp`] until the file's clock is known. Either way it marks the event's end.
#[derive(Clone, Debug)]
pub struct Event<When = Placed> {
    pub when: When,
    /// Zero for an event that has no length.
    pub duration_ms: f64,
    pub line: u32,
    pub writer: Writer,
    pub kind: Kind,
    /// Of like events in a minute, only those that could be cited keep it.
    pub text: Option<Excerpt>,
}

pub type ParsedEvent = Event<Stamp>;

/// Nothing shorter is a stall in any product: it is how long RocketMQ lets a request wait in its send queue.
pub const SHORTEST_STALL: Millis = 200;

/// Lines reach a file a little out of order. A longer step back starts a new stretch, which may be a copy.
pub const OUT_OF_ORDER: Millis = 2 * SECOND;

/// When an event ended, and where it was read.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub end: Instant,
    pub file: u32,
    /// Goes up each time the file steps back in time.
    pub stretch: u16,
    /// The true end is up to a second later.
    pub whole_seconds: bool,
}

impl Event {
    pub fn end(&self) -> Instant {
        self.when.end
    }

    /// What events are ordered by.
    pub fn place(&self) -> (Instant, u32, u32) {
        (self.end(), self.when.file, self.line)
    }

    pub fn length(&self) -> Millis {
        rounded(self.duration_ms)
    }

    /// The best estimate: a stamp in whole seconds is half a second early on average.
    pub fn span(&self) -> Span {
        if let Kind::PutInLock { locked_at_ms: Some(start), .. } = self.kind {
            let exact_end = Instant(start) + self.length();
            if (exact_end - self.end()).abs() <= OUT_OF_ORDER {
                return Span::ending(exact_end, self.length());
            }
        }
        let is_rounded_down = self.when.whole_seconds && self.length() > 0 && !self.is_run();
        Span::ending(self.end() + if is_rounded_down { SECOND / 2 } else { 0 }, self.length())
    }

    /// Everywhere that it may have been.
    pub fn reach(&self) -> Span {
        Span::ending(self.end(), self.length()).pad(0, if self.when.whole_seconds { SECOND } else { 0 })
    }
}

impl ParsedEvent {
    pub fn at(self, when: Placed) -> Event {
        let Self { duration_ms, line, writer, kind, text, .. } = self;
        Event { when, duration_ms, line, writer, kind, text }
    }

    /// The last line of a run, which stands somewhere before `line`.
    pub fn last_line(when: Stamp, line: u32, writer: Writer) -> Self {
        Self { line, writer, kind: Kind::LastLine, ..Self::placeholder(when) }
    }

    pub fn is_long_enough_to_stall(&self) -> bool {
        self.duration_ms >= SHORTEST_STALL as f64
    }

    /// The id of the client whose start or connection it records.
    pub fn client_id(&self) -> Option<ClientId> {
        match self.kind {
            Kind::ClientStarted { client } => Some(client),
            Kind::ProducerConnected { client, .. } => client,
            _ => None,
        }
    }

    pub fn listed_lags(&self) -> &[Lag] {
        match &self.kind {
            Kind::Listing { lags } => lags,
            _ => &[],
        }
    }

    /// The instant of its stamp, where the line prints an epoch beside it.
    pub fn epoch(&self) -> Option<Instant> {
        match self.kind {
            Kind::ClockReading { epoch_ms } => Some(Instant(epoch_ms)),
            Kind::PutInLock { locked_at_ms: Some(start), .. } => Some(Instant(start) + self.duration_ms as Millis),
            _ => None,
        }
    }
}

/// The kinds that come by the hundred thousand are kept apart, so that a reader goes through only what it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Pauses,
    SendErrors,
    PartitionChanges,
    Traffic,
    Others,
}

impl Shelf {
    pub const ALL: [Self; 5] = [Self::Pauses, Self::SendErrors, Self::PartitionChanges, Self::Traffic, Self::Others];
}

/// All that the stages which order and list events need to know of their kinds.
impl<When> Event<When> {
    pub fn host_record(&self) -> Option<&HostRecord> {
        match &self.kind {
            Kind::Host(record) => Some(record),
            _ => None,
        }
    }

    pub fn shelf(&self) -> Shelf {
        match self.kind {
            Kind::GcPause(_) | Kind::GcPauseUnfinished | Kind::JvmStop { .. } | Kind::AllocationStall => Shelf::Pauses,
            Kind::ClientError(_) => Shelf::SendErrors,
            Kind::IsrShrink { .. } | Kind::IsrUpdate { .. } | Kind::LeaderElected { .. } => Shelf::PartitionChanges,
            Kind::Traffic(_) => Shelf::Traffic,
            _ => Shelf::Others,
        }
    }

    /// It stands for an unbroken run of periodic lines, and can be cut anywhere.
    pub fn is_run(&self) -> bool {
        matches!(self.kind, Kind::Watermarks)
    }

    /// It is stamped on the minute, and belongs to the one that ends there.
    pub fn counts_the_minute_before(&self) -> bool {
        matches!(self.kind, Kind::Traffic(_) | Kind::Statistic { .. })
    }

    /// It stands in its file where it began, but is stamped otherwise.
    pub fn is_out_of_place(&self) -> bool {
        self.is_run() || matches!(self.kind, Kind::GcPauseUnfinished)
    }

    /// The first line of a run of its process.
    pub fn is_start(&self) -> bool {
        matches!(self.kind, Kind::Starting)
    }

    /// It gives its writer's name, address or settings.
    pub fn describes_its_writer(&self) -> bool {
        matches!(self.kind, Kind::Started(_) | Kind::Identity(_) | Kind::Settings { .. })
    }

    /// One process cannot say it twice at one moment, so a second such line is a copy.
    pub fn happens_once_at_a_time(&self) -> bool {
        matches!(self.kind, Kind::Starting | Kind::Started(_))
    }

    /// What precedes it in its file is from an earlier run.
    pub fn follows_a_run(&self) -> bool {
        matches!(self.kind, Kind::Starting | Kind::PreviousStop { .. }) && self.writer != Writer::ZooKeeper
    }

    /// Even a length of zero is a measurement.
    pub fn is_timed(&self) -> bool {
        self.duration_ms > 0.0 || matches!(self.kind, Kind::GcPause(_) | Kind::JvmStop { .. })
    }

    /// It only serves to place, sum up or tell apart other events, and `mqdoctor events` leaves it out.
    pub fn is_auxiliary(&self) -> bool {
        matches!(
            self.kind,
            Kind::Statistic { .. }
                | Kind::ClockReading { .. }
                | Kind::LogsLoaded { .. }
                | Kind::ClientStarted { .. }
                | Kind::ConnectionSnatched
                | Kind::LastLine
                | Kind::TopicRegistered { .. }
                | Kind::CoordinatorReached { .. }
        )
    }

    /// It is what its record is about, and not just a name, a time or a clue that was picked out of it.
    pub fn accounts_for_its_record(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Identity(_)
                | Kind::Peer(_)
                | Kind::Alive
                | Kind::Settings { .. }
                | Kind::ClockReading { .. }
                | Kind::Rejection(_)
                | Kind::Group(_)
                | Kind::StartError
                | Kind::ReplicaDisconnected
                | Kind::FollowingMaster { .. }
                | Kind::TopicRegistered { .. }
                | Kind::ShortOfSpace { .. }
                | Kind::CoordinatorReached { .. }
        )
    }

    /// A line from which a name or a setting was picked may hold anything besides.
    pub fn may_be_cited(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Identity(_) | Kind::Peer(_) | Kind::Alive | Kind::Settings { .. } | Kind::ClockReading { .. }
        )
    }

    /// What equal events have in common, their time aside.
    pub fn content(&self) -> impl Eq + std::hash::Hash + use<'_, When> {
        (&self.kind, self.duration_ms.to_bits())
    }

    /// Holds a place until a real event is moved there.
    pub fn placeholder(when: When) -> Self {
        Self { when, duration_ms: 0.0, line: 0, writer: Writer::Anyone, kind: Kind::Alive, text: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// They are most of a run's memory. A kind that would make them larger belongs in a box.
    #[test]
    fn an_event_stays_small() {
        assert_eq!([size_of::<Event>(), size_of::<ParsedEvent>()], [72, 72]);
    }
}
