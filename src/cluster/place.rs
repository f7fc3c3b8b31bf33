//! Moves one file's events from its own clock to the shared time axis.

use std::collections::BTreeMap;

use super::file_clock::FileClock;
use super::notices;
use crate::model::{Event, GcHeader, Name, Notice, OUT_OF_ORDER, ParsedEvent, Placed, Shelf, Writer};
use crate::read::{Digest, Recognised};
use crate::time::{Clock, Instant, Local, Millis, SECOND, Span, Stamp};

/// Runs without dates are parked this far apart, so that their stalls never merge.
const BETWEEN_RUNS: Millis = 60 * SECOND;

pub struct PlacedFile {
    pub index: usize,
    pub name: String,
    /// Standard output can hold the events of several programs.
    pub by_writer: BTreeMap<Writer, Vec<Event>>,
    pub notices: Vec<Notice>,
    /// From its first dated line to its last.
    pub span: Option<Span>,
    /// Its last line that shows a server running.
    pub last_life: Option<Instant>,
    pub gc: Option<GcHeader>,
    pub broker_id: Option<Name>,
    pub clock: FileClock,
}

pub fn place(digest: Digest, index: usize, clock: &FileClock, what: &Recognised) -> PlacedFile {
    let dated = |stamp, previous| clock.instant(stamp, previous);
    let first_date = digest
        .events
        .iter()
        .map(|event| event.when)
        .chain(digest.ends.map(|ends| ends.0))
        .find_map(|stamp| dated(stamp, None));
    let (mut previous, mut stretch, mut earlier_runs): (Option<Instant>, u16, Millis) = (None, 0, 0);
    let (mut of_events, mut has_other_writers) = (None::<Span>, false);
    let place_one = |event: ParsedEvent| {
        let (stamp, line) = (event.when, event.line);
        let end = match (dated(stamp, previous), first_date) {
            (Some(end), _) => end,
            // A failed send pasted above some broker lines need not be from their time.
            (None, Some(first)) if event.shelf() != Shelf::SendErrors => {
                previous.filter(|at| at.is_dated()).unwrap_or(first)
            }
            (None, _) => parked(stamp.at, stamp.clock, line, previous, &mut earlier_runs),
        };
        if !event.is_out_of_place() {
            stretch = stretch.wrapping_add(previous.is_some_and(|previous| end < previous - OUT_OF_ORDER).into());
            previous = Some(end);
        }
        if end.is_dated() {
            of_events = Some(of_events.map_or(Span::point(end), |span| span.join(Span::point(end))));
        }
        has_other_writers |= Some(event.writer) != what.writer;
        event.at(Placed { end, file: index as u32, stretch, whole_seconds: stamp.whole_seconds })
    };
    let events: Vec<Event> = digest.events.into_iter().map(place_one).collect();
    let ends = digest.ends.into_iter().flat_map(|(first, last)| [dated(first, None), dated(last, previous)]).flatten();
    let span = Span::around(ends.filter(|at| at.is_dated()).map(Span::point).chain(of_events));
    let last_life = digest.last_life.and_then(|stamp| dated(stamp, previous));
    let name = digest.origin.file_name().to_owned();
    let on_its_clock = |header: GcHeader| GcHeader {
        jvm_start: header.jvm_start.and_then(|start| dated(start, None)).map(|start| Stamp::epoch(start.0)),
        ..header
    };
    let hints = digest.profile.map(|profile| profile.hints).unwrap_or_default();
    let (by_writer, gc) = (
        by_writer(events, what.writer, what.is_proven && has_other_writers),
        hints.gc.map(|gc| on_its_clock(gc.header)),
    );
    let notices = notices::placed(digest.notices, index, what.log, |stamp| dated(stamp, None));
    PlacedFile {
        index,
        name,
        by_writer,
        notices,
        span,
        last_life,
        gc,
        broker_id: digest.speaker.or(hints.broker_id),
        clock: clock.clone(),
    }
}

fn by_writer(mut events: Vec<Event>, main: Option<Writer>, is_shared: bool) -> BTreeMap<Writer, Vec<Event>> {
    let mut by_writer = BTreeMap::<_, Vec<_>>::new();
    let Some(main) = main else { return by_writer };
    if is_shared {
        for event in events.extract_if(.., |event| event.writer != main && event.writer != Writer::Anyone) {
            by_writer.entry(event.writer).or_default().push(event);
        }
    }
    by_writer.insert(main, events);
    by_writer
}

/// A place for an event without a date: near zero, in the order and at the distances that its lines give.
fn parked(at: Local, clock: Clock, line: u32, previous: Option<Instant>, earlier_runs: &mut Millis) -> Instant {
    match (clock, previous) {
        (Clock::Missing, _) => Instant(Millis::from(line) * SECOND),
        // An uptime that falls back to near zero is a new run.
        (Clock::Uptime, Some(previous)) if 2 * at.0 + BETWEEN_RUNS < previous.0 - *earlier_runs => {
            *earlier_runs = previous.0 + BETWEEN_RUNS;
            Instant(*earlier_runs + at.0)
        }
        _ => Instant(*earlier_runs + at.0),
    }
}
