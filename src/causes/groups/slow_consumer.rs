//! The group works, but reads less than is written. It is judged by its trend, and never by the size of its backlog.

use crate::episode::group::{GroupDetection, GroupView, Progress, Spell, Step, runs};
use crate::episode::{Check, Confidence};
use crate::model::{Cause, Measure, Sign};
use crate::phrase::{Phrase, phrase};
use crate::stats::median;
use crate::time::{MINUTE, Millis, SECOND, Span};

/// Fewest minutes of falling behind worth reporting. One such minute is a burst, or a rebalance.
const FEWEST_MINUTES: usize = 2;
/// Smallest backlog worth reporting, in messages. Three batches of 32 can be in flight at any time.
const LEAST_BACKLOG: u64 = 100;
/// Factor by which a listener's time must grow to count as slower. Load alone does not double it.
const SLOWER: f64 = 2.0;
/// Shortest listener time worth comparing. A shorter one is mostly rounding.
const NOTABLE_LISTENER_MS: f64 = 10.0;
/// A group has slowed if it reads under this share of its earlier rate. In a surge it still reads as much as before.
const SLOWED: f64 = 0.8;
/// How long a buffer must stay full to be reported. It is logged every 52 s, and one line alone is a burst.
const FULL_FOR: Millis = 100 * SECOND;

pub fn detect<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let mut found = Vec::new();
    for progress in &view.progress {
        let short = runs(&progress.steps, Step::is_short);
        found.extend(short.into_iter().filter_map(|(span, steps)| falling_behind(view, progress, span, steps)));
    }
    let full = view.spells(|sign| matches!(sign, Sign::BufferFull { .. }));
    found.extend(full.iter().filter_map(|spell| full_buffers(view, spell)));
    found
}

fn falling_behind<'a>(
    view: &GroupView<'a>,
    progress: &Progress,
    span: Span,
    steps: &[Step],
) -> Option<GroupDetection<'a>> {
    let count = |holds: fn(&Step) -> bool| steps.iter().filter(|step| holds(step)).count();
    let is_working = 2 * count(Step::is_idle) < steps.len();
    if steps.len() < FEWEST_MINUTES || !is_working || progress.behind(span.start, span.end) < LEAST_BACKLOG {
        return None;
    }
    let earlier = &progress.steps[..progress.steps.partition_point(|step| step.minute.end <= span.start)];
    let listener = Listener::of(steps, earlier);
    let has_slowed = listener.as_ref().is_some_and(Listener::has_slowed);
    // A filter also reads less than is written, and a busy topic fills its batches.
    let fills_batches = progress.usual_share.is_some() && count(|step| step.minute.in_full_batches) >= FEWEST_MINUTES;
    let is_pressed =
        count(|step| step.is_backed_up) > 0 || fills_batches || (has_slowed && count(|step| step.is_whole) > 0);
    let (written, read) = (per_second(steps, |step| step.due)?, per_second(latter(steps), |step| step.read)?);
    let reads_less = per_second(earlier, |step| step.read).is_some_and(|before| read < SLOWED * before);
    let is_ongoing = progress.ends_with(steps);
    if !is_pressed || !(is_ongoing || reads_less) {
        return None;
    }

    let (topic, last) = (progress.topic, &steps.iter().rfind(|step| !step.is_idle())?.minute);
    let fetched = view.count(topic, last, |measure| matches!(measure, Measure::Fetched { .. }))?;
    let own = [view.count(topic, last, |measure| measure == Measure::Written), Some(fetched)];
    let busy = view.count(topic, last, |measure| measure == Measure::Busy);
    let full = view.signals(span, |sign| matches!(sign, Sign::BufferFull { .. })).first().copied();
    let why = phrase!("slow-group-why", topic, written, read);
    let found =
        GroupDetection::seen_by(fetched.witness, Some(topic), span, phrase!("slow-group-gist", written, read), why)
            .claiming(|who| phrase!("slow-group-claim", who))
            .because(listener.as_ref().map(Listener::in_words))
            .because(busy.map(|count| {
                phrase!("slow-group-member", host = &view.observations.cluster.processes[count.witness].host)
            }))
            .because(what_it_takes(listener.as_ref(), written, read))
            .citing(own.into_iter().chain([busy]).flatten().map(|count| count.line))
            .citing(full.map(|signal| signal.line));
    let had_work = full.is_some() || count(|step| step.is_whole && step.is_backed_up) > 0;
    let cold_reads = match (had_work, has_slowed) {
        (true, _) => Check::RuledOut(phrase!("slow-group-had-work")),
        (false, true) => Check::RuledOut(phrase!("slow-group-listener-slowed")),
        (false, false) => Check::Open(phrase!("slow-group-no-members-log")),
    };
    Some(
        GroupDetection { is_ongoing, ..found }
            .against(Cause::ColdReads, cold_reads)
            .a_victim_if(!had_work && !has_slowed),
    )
}

/// The first minute is partly as before, and the members' buffers hide the rest.
fn latter(steps: &[Step]) -> &[Step] {
    &steps[steps.len() / 2..]
}

fn per_second(steps: &[Step], figure: fn(&Step) -> f64) -> Option<f64> {
    median(&Vec::from_iter(steps.iter().map(figure))).map(|per_minute| per_minute / 60.0)
}

struct Listener {
    millis: f64,
    millis_before: Option<f64>,
    /// `None` unless every member's count is there.
    busy_threads: Option<f64>,
}

impl Listener {
    fn of(steps: &[Step], earlier: &[Step]) -> Option<Self> {
        let millis =
            |steps: &[Step]| median(&Vec::from_iter(steps.iter().filter_map(|step| step.minute.listener_ms())));
        let whole = latter(steps).iter().filter(|step| step.is_whole);
        let busy_threads = median(&Vec::from_iter(whole.map(|step| step.minute.busy_ms as f64 / MINUTE as f64)));
        Some(Self {
            millis: millis(latter(steps)).filter(|millis| *millis >= 1.0)?,
            millis_before: millis(earlier),
            busy_threads,
        })
    }

    fn has_slowed(&self) -> bool {
        self.millis >= NOTABLE_LISTENER_MS && self.millis_before.is_some_and(|before| self.millis >= SLOWER * before)
    }

    fn in_words(&self) -> Phrase {
        let in_words = |millis: f64| {
            if millis < 1.0 { phrase!("under-a-millisecond") } else { Phrase::of(millis.round() as Millis) }
        };
        let before = self.millis_before.filter(|_| self.has_slowed()).map(in_words);
        phrase!("slow-group-listener", length = self.millis.round() as Millis, before)
    }
}

fn what_it_takes(listener: Option<&Listener>, written: f64, read: f64) -> Option<Phrase> {
    match listener {
        Some(Listener { millis, busy_threads: Some(threads), .. }) if threads.round() >= 1.0 => {
            let needed = (written * millis / 1000.0).ceil() as u64;
            Some(phrase!("slow-group-threads", threads = threads.round() as u64, needed))
        }
        _ => (read > 0.0).then(|| phrase!("slow-group-capacity", times = written / read)),
    }
}

/// Detects a slow consumer by its full buffers, for when the brokers' counts are missing.
fn full_buffers<'a>(view: &GroupView<'a>, spell: &Spell<'a>) -> Option<GroupDetection<'a>> {
    let (span, length) = (spell.span(), spell.span().length());
    let is_counted =
        view.progress.iter().flat_map(|progress| &progress.steps).any(|step| step.minute.span().meets(span));
    if is_counted || length < FULL_FOR {
        return None;
    }
    let minutes =
        view.progress.iter().flat_map(|progress| &progress.minutes).filter(|minute| span.contains(minute.end));
    let millis = median(&Vec::from_iter(minutes.filter_map(|minute| minute.listener_ms())));
    let listener = millis.map(|millis| Listener { millis, millis_before: None, busy_threads: None });
    let why = phrase!("slow-group-full-why", length, topics = spell.topics());
    Some(
        view.detection(spell, phrase!("slow-group-full-gist", length), why)
            .claiming(|who| phrase!("slow-group-full-claim", who))
            .because(listener.as_ref().map(Listener::in_words))
            .at_most(Confidence::Low),
    )
}
