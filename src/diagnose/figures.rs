//! The measurements beside each host's verdict. What no log measured is `None`, never zero.

use schemars::JsonSchema;
use serde::Serialize;

use crate::episode::Load;
use crate::model::{Aspect, Downtime, Note, ProcessId, Signal, Symptom};
use crate::products::{Observations, collections, notes, product_of};
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// RocketMQ logs a flush that takes longer.
const LOGGED_FLUSH: Millis = 500;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Figures {
    /// The median minute.
    pub puts_per_second: Option<f64>,
    /// The busiest minute.
    pub peak_puts_per_second: Option<f64>,
    pub slow_flushes: Option<usize>,
    pub longest_flush_ms: Option<Millis>,
    pub longest_put_ms: Option<Millis>,
    pub longest_gc_ms: Option<Millis>,
    pub longest_freeze_ms: Option<Millis>,
    /// The longest send queue that the watermarks show, if it ever passed 32.
    pub queue_depth: Option<u32>,
    pub disk_percent: Option<u8>,
    pub downtime_ms: Option<Millis>,
    /// How to read `downtime_ms`. Null if it was not down.
    pub downtime: Option<Downtime>,
    /// Times that a leader dropped it from the in-sync replicas.
    pub isr_shrinks: Option<usize>,
    /// Times that the cluster counted it as gone.
    pub fencings: Option<usize>,
    /// Over all the logs.
    pub send_errors: Option<usize>,
    /// Over the same period as the other figures.
    pub incident_send_errors: Option<usize>,
}

impl Figures {
    /// Over `focus`, or over all the logs.
    pub fn of(observations: &Observations<'_>, id: ProcessId, focus: Option<Span>) -> Self {
        let process = &observations.cluster.processes[id];
        let span = observations
            .cluster
            .period_for(process, focus)
            .map_or(Span::ALWAYS, |focus| focus.pad(2 * SECOND, 2 * SECOND));
        let (program, mut figures) = (process.program, Figures::default());
        let mut slow_flushes = 0;
        for (note, line) in notes(process, span) {
            match note {
                Note::SlowFlush => {
                    slow_flushes += 1;
                    figures.longest_flush_ms = figures.longest_flush_ms.max(Some(line.length()));
                }
                Note::SlowPut => figures.longest_put_ms = figures.longest_put_ms.max(Some(line.length())),
                Note::SendQueue { size } => figures.queue_depth = figures.queue_depth.max(Some(size)),
                Note::DiskFull { percent } => figures.disk_percent = figures.disk_percent.max(Some(percent)),
                _ => {}
            }
        }

        // Starts and stops are logged at INFO.
        let is_logged = |aspect| {
            process.coverage.of_aspect(aspect).meets(span) && (aspect != Aspect::Life || process.has_info_lines())
        };
        let if_measured = |aspect, length: Millis| (length > 0 || is_logged(aspect)).then_some(length);
        let spans = |wanted: fn(Symptom) -> bool| observations.spans(id, wanted).within(span);
        let collecting = observations.spans(id, |symptom| symptom == Symptom::Collecting).pad(SECOND, SECOND);
        let still = spans(|symptom| matches!(symptom, Symptom::Silence | Symptom::Starved));
        let frozen: SpanSet = still.iter().filter(|span| !collecting.covers_most_of(*span)).collect();
        // A server tells of a freeze only when it wakes.
        let expelled = spans(|symptom| symptom == Symptom::Expelled);
        let may_still_be_frozen = frozen.is_empty()
            && expelled.hull().zip(process.logged_span()).is_some_and(|(away, logs)| logs.end <= away.end);
        let times_flushes = is_logged(Aspect::Store)
            && product_of(process).setup(process, span.end).flushes_synchronously != Some(true)
            // 5.x logs each slow flush in broker.log, and only the longest of some seconds in store.log.
            && !notes(process, span).any(|(note, _)| matches!(note, Note::FlushWindow { longest } if longest > LOGGED_FLUSH));
        let drops = observations.signals[id]
            .iter()
            .filter(|signal| signal.symptom == Symptom::FellBehind && span.meets(signal.span));
        // An outage counts whole, although it began before `--since`.
        let since_ever =
            if span.start <= observations.cluster.window.start { Span { start: Instant::MIN, ..span } } else { span };
        let (down, failed_to_start) = (
            observations.spans(id, Symptom::is_down).within(since_ever),
            !spans(|symptom| symptom == Symptom::FailedStart).is_empty(),
        );
        let outages =
            observations.signals[id].iter().filter(|signal| signal.symptom.is_down() && span.meets(signal.span));
        let longest_collection = collections(process, span)
            .filter(|(pause, line)| !pause.is_starved(line.duration_ms()))
            .map(|(_, line)| line.length())
            .max();
        // Servers log these at INFO, and a drop from an ISR only of another.
        let mut witnesses = observations.cluster.with_logs().filter(|(_, server)| {
            server.role().system() == process.role().system() && !server.role().is_client() && server.has_info_lines()
        });
        let (has_a_witness, has_a_peer) = (witnesses.clone().next().is_some(), witnesses.any(|(other, _)| other != id));
        // The drops of a broker that was away are part of that, and are not counted.
        let was_away = !down.is_empty() || !expelled.is_empty();
        let if_seen = |count: usize, would_be: bool| (program.fails_over && (count > 0 || would_be)).then_some(count);
        let load = Load::of(process, span);
        Figures {
            puts_per_second: load.median.puts,
            peak_puts_per_second: load.peak.puts,
            slow_flushes: (slow_flushes > 0 || times_flushes).then_some(slow_flushes),
            longest_gc_ms: longest_collection.or(if_measured(Aspect::Gc, 0)),
            longest_freeze_ms: if_measured(program.shows_freezes_in(), frozen.longest())
                .filter(|_| !may_still_be_frozen),
            downtime_ms: if_measured(Aspect::Life, down.total()).filter(|_| !down.is_empty() || !failed_to_start),
            downtime: outages.filter_map(Signal::downtime).reduce(Downtime::plus),
            isr_shrinks: if_seen(drops.map(|drop| usize::from(drop.lines)).sum(), has_a_peer && !was_away),
            fencings: if_seen(expelled.len(), has_a_witness),
            ..figures
        }
    }
}
