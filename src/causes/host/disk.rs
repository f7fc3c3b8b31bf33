//! What the devices did while the store was slow or failed. No line says which device holds the store.

use super::lines::{SLACK, during};
use crate::episode::{Confidence, Detection, Episode, is_a_small_part};
use crate::model::{HostFact, HostLine, Name, Note, SHORTEST_STALL, SOUND_WAIT_MS};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{Millis, SECOND, Span, SpanSet};

/// Longest disk sample that can rule out a stall. A longer average hides a stall of seconds.
const LONGEST_TELLING_SAMPLE: Millis = 10 * SECOND;
const SATURATED_PERCENT: u8 = 90;
/// Most bytes that a put writes beyond its message: a page each of the commit log, a queue, the index and the journal.
const BYTES_A_PUT_CAN_DIRTY: f64 = 4.0 * 4096.0;
/// Allowance for a broker's other writes: checkpoints, offsets and its own logs.
const HOUSEKEEPING_BYTES: f64 = 512.0 * 1024.0;
/// How far the device's writes must exceed all that the broker can have written.
const CLEAR_EXCESS: f64 = 5.0;

#[derive(Clone, Copy)]
struct Sample<'a> {
    device: Name,
    wait_ms: u32,
    busy_percent: u8,
    written_bytes: u64,
    proof: HostLine<'a>,
}

impl Sample<'_> {
    fn span(&self) -> Span {
        Span::ending(self.proof.line.end(), self.proof.line.length())
    }
}

fn samples<'a>(episode: &Episode<'a>, stalls: &SpanSet) -> Vec<Sample<'a>> {
    let sample = |proof: HostLine<'a>| match proof.fact {
        HostFact::Device { device, wait_ms, busy_percent, written_bytes } => {
            Some(Sample { device, wait_ms, busy_percent, written_bytes, proof })
        }
        _ => None,
    };
    // A request is counted once it has completed.
    during(episode, &stalls.pad(0, SECOND)).into_iter().filter_map(sample).collect()
}

/// The longest wait of any device, if samples cover the stalls closely and none was slow.
pub fn quiet_devices(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Millis> {
    let samples = samples(episode, stalls);
    let telling =
        samples.iter().filter(|each| each.proof.is_surely_timed && each.span().length() <= LONGEST_TELLING_SAMPLE);
    let covered: SpanSet = telling.map(Sample::span).collect();
    let longest = samples.iter().map(|each| each.wait_ms).max()?;
    (longest < SOUND_WAIT_MS && stalls.iter().all(|stall| covered.covers_most_of(stall))).then_some(longest.into())
}

pub fn explain_slowness<'a>(episode: &Episode<'a>, found: Detection<'a>) -> Detection<'a> {
    let samples = samples(episode, &found.spans);
    let is_slow = |each: &&Sample<'_>| Millis::from(each.wait_ms) >= SHORTEST_STALL;
    let stalls_in = |samples: &mut dyn Iterator<Item = &Sample<'_>>| {
        let sampled: SpanSet = samples.map(Sample::span).collect();
        found.spans.iter().filter(|stall| sampled.meets(stall.pad(0, SECOND))).count()
    };
    let was_mostly_slow = |slowest: &&Sample<'_>| {
        let mut slow = samples.iter().filter(is_slow).filter(|each| each.device == slowest.device);
        let outlasts_a_sample = found.spans.longest() > LONGEST_TELLING_SAMPLE;
        let is_a_fluke = outlasts_a_sample && is_a_small_part(slow.clone().count() as Millis, samples.len() as Millis);
        !is_a_fluke && 2 * stalls_in(&mut slow) > stalls_in(&mut samples.iter())
    };
    let slowest = samples.iter().filter(is_slow).max_by_key(|each| each.wait_ms).filter(was_mostly_slow);
    let Some(slowest) = slowest else { return without_a_slow_sample(episode, found) };
    let why = phrase!("device-slow", device = slowest.device, wait = Millis::from(slowest.wait_ms));
    let found = Detection { confidence: Confidence::High, doubt: None, ..found };
    match neighbour(episode, &samples, slowest.device) {
        Some(neighbour) => {
            let mut found = found.settled_by(why, slowest.proof).because(neighbour);
            found.actions.retain(|action| action.text != phrase!("slow-disk-replace"));
            found.now(phrase!("host-find-the-writer"))
        }
        None => found.settled_by(why, slowest.proof).now(phrase!("host-check-the-device", device = slowest.device)),
    }
}

fn without_a_slow_sample<'a>(episode: &Episode<'a>, found: Detection<'a>) -> Detection<'a> {
    for proof in during(episode, &found.spans.pad(0, SLACK)) {
        match proof.fact {
            HostFact::DiskHung { seconds } => {
                return found.noting(phrase!("device-hung", wait = Millis::from(seconds) * SECOND), proof);
            }
            HostFact::DiskError { device } => return found.noting(phrase!("device-failed", device), proof),
            _ => {}
        }
    }
    let Some(longest) = quiet_devices(episode, &found.spans) else { return found };
    let is_only_inferred = !episode.program().times_its_store;
    let found = found.because(phrase!("devices-quiet", longest, is_only_inferred));
    found.at_most(if is_only_inferred { Confidence::Low } else { Confidence::Medium })
}

/// The device was saturated by far more writing than the broker's messages can account for.
fn neighbour(episode: &Episode<'_>, samples: &[Sample<'_>], device: Name) -> Option<Phrase> {
    let (puts, message_bytes) = episode.load.peak.puts.zip(episode.load.peak.message_bytes)?;
    let own_at_most = puts * (message_bytes + BYTES_A_PUT_CAN_DIRTY) + HOUSEKEEPING_BYTES;
    let is_saturated = |each: &&Sample<'_>| each.device == device && each.busy_percent >= SATURATED_PERCENT;
    let mut written: Vec<u64> = samples.iter().filter(is_saturated).map(|each| each.written_bytes).collect();
    written.sort_unstable();
    let usual = *written.get(written.len() / 2).filter(|_| 2 * written.len() > samples.len())? as f64;
    // Warming a new file writes a gigabyte that is no message.
    let warms_files = episode.notes().any(|(note, _)| note == Note::FileWarmed);
    (usual > CLEAR_EXCESS * own_at_most && !warms_files)
        .then(|| phrase!("device-shared", written = Arg::Bytes(usual), own = Arg::Bytes(puts * message_bytes)))
}

pub fn explain_failure<'a>(episode: &Episode<'a>, found: Detection<'a>) -> Detection<'a> {
    let failed = |proof: HostLine<'a>| {
        if let HostFact::DiskError { device } = proof.fact { Some((device, proof)) } else { None }
    };
    match during(episode, &found.spans.pad(SLACK, SLACK)).into_iter().find_map(failed) {
        Some((device, proof)) => {
            found.settled_by(phrase!("device-failed", device), proof).now(phrase!("host-repair-the-device", device))
        }
        None => found,
    }
}
