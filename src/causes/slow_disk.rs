//! The disk under the store is slow.

use super::detection::stall_errors;
use super::{Case, Cause, Check, Confidence, Detection, Signals, Weight};
use crate::cluster::{Log, Role};
use crate::parse::Kind;
use crate::systems::Sign;
use crate::words::{self, count, duration, list, shell_word};

use crate::time::{Millis, SECOND};

/// One or two can be anything; three are a pattern.
const FEWEST_TO_TELL: usize = 3;
/// A standstill this long always leaves a gap in the watermarks.
const SILENCE_SHOWS_FROM: Millis = 3 * SECOND;
/// Writes that waited for a follower time out up to a request timeout later.
const FOLLOWER_RECOVERY: Millis = 30 * SECOND;

pub static CAUSE: Cause = Cause {
    name: "slow-disk",
    label: "slow disk",
    predicate: "has a slow disk",
    meaning: "The device under the message store takes seconds over writes that should take milliseconds. A flush \
        runs outside the put lock, so slow flushes alone fail no send; sends fail once a put needs a page \
        that is being written out.",
    detected_by: "RocketMQ: slow flushes outside garbage collections, PERF_COUNTER maxima, or under SYNC_FLUSH slow \
        puts that wait for nothing else. Kafka logs no disk timings to speak of, so there it is several \
        leaders dropping one follower whose session survives.",
    remedy: "Measure the disk against a healthy peer's with `mqdoctor probe`, move traffic away, and replace the \
        disk or the machine. Longer queue timeouts only change which error the clients get.",
    rivals: &["gc-pause", "overload"],
    detect,
    rule_out,
    produces: stall_errors,
};

fn detect<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let found = flushes(case)
        .or_else(|| synchronous_puts(case))
        .or_else(|| dropped_follower(case))
        .or_else(|| counters(case))?;
    let effects = case.store_trouble(&found.spans);
    let held = case.open(&[Sign::LockHeld]);
    let waits = case.open(&[Sign::SafepointWait]).meeting(&found.spans);
    let in_flush = case.facts().find(|fact| matches!(fact.kind, Kind::ThreadDump { in_flush: true, .. }));
    let found = found
        .explaining(&effects)
        .citing(held.best_line().into_iter().chain(in_flush))
        .because((!held.is_empty()).then(|| {
            format!("{} held the lock for {}, blocking all writers.", count(held.len(), "put"), held.lengths())
        }))
        .because((!waits.is_empty()).then(|| {
            let stops = count(waits.len(), "JVM stop");
            format!(
                "The {stops} of up to {} came second: the JVM was waiting for that put, not collecting.",
                duration(waits.spans().longest())
            )
        }))
        .because(in_flush.map(|_| "A thread dump shows the flush thread inside the system call.".into()));
    Some(advise(case, found))
}

fn flushes<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let collecting = case.seen(&[Sign::Collecting]).spans();
    let slow = case.open(&[Sign::SlowFlush]).filter(|flush| !collecting.covers_most_of(flush.span)).some()?;
    let why = format!("{} took {}.", count(slow.len(), "flush"), slow.lengths());
    (!case.inflated_by_freezes(&slow))
        .then(|| Detection::of(&slow, Weight::Stalls, with_peers(case, why, Sign::SlowFlush)))
}

fn synchronous_puts<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let slow = case.open(&[Sign::DiskWait]).some()?;
    // A freeze of the whole JVM catches some put waiting nearly every time, and unlike the disk it always stops the watermarks.
    let silences = case.open(&[Sign::Silence]).spans();
    let stalls = slow.spans();
    let long_ones = || stalls.iter().filter(|stall| stall.length() >= SILENCE_SHOWS_FROM);
    let all_frozen = long_ones().count() >= FEWEST_TO_TELL && long_ones().all(|stall| silences.covers_most_of(stall));
    let why = format!(
        "Under SYNC_FLUSH, puts waited for the disk in {} of up to {}.",
        count(stalls.len(), "stall"),
        duration(stalls.longest())
    );
    (!all_frozen && !case.inflated_by_freezes(&slow))
        .then(|| Detection::of(&slow, Weight::Stalls, with_peers(case, why, Sign::DiskWait)))
}

fn dropped_follower<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let drops = case.open(&[Sign::FellBehind]);
    let leaders = drops.witnesses(case);
    (leaders.len() > 1 || drops.spans().len() >= FEWEST_TO_TELL).then_some(())?;
    let why = format!(
        "{} dropped it from the in-sync replicas {}, although it stayed in the cluster.",
        list(&leaders),
        words::times(drops.len())
    );
    let found = Detection::of(&drops, Weight::Notable, why).explaining(&case.open(&[Sign::ReplicationBroken]));
    let hedge = "Kafka does not time its disk, so a slow link between the brokers would look the same.";
    Some(Detection { lingers: FOLLOWER_RECOVERY, ..found.because([hedge.into()]).at_most(Confidence::Medium) })
}

/// 5.x times every flush, so it shows the ones under the 500 ms from which they are logged.
fn counters<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let standstills = case.seen(&[Sign::Collecting, Sign::Starved, Sign::Silence]).spans();
    let windows: Signals<'a> = case.open(&[Sign::FlushWindow]).filter(|window| !standstills.meets(window.span));
    let shed = case.errors(|error| error.is_busy());
    let spans = windows.spans();
    let in_windows = shed.iter().filter(|attempt| spans.meets(attempt.fact.reach())).count();
    (windows.len() >= FEWEST_TO_TELL && 2 * in_windows > shed.len()).then_some(())?;
    let why = format!("PERF_COUNTER shows a flush of 200 ms or more in {}.", count(windows.len(), "ten-second window"));
    Some(Detection::of(&windows, Weight::Notable, why).at_most(Confidence::Medium))
}

fn with_peers(case: &Case<'_>, why: String, sign: Sign) -> String {
    case.contrast_with_peers(sign, Log::Store).map_or(why.clone(), |peers| format!("{why} {peers}"))
}

fn advise<'a>(case: &Case<'a>, found: Detection<'a>) -> Detection<'a> {
    let store = ["storePathRootDir", "storePathCommitLog", "log.dirs"]
        .into_iter()
        .find_map(|key| case.setting(key).filter(|path| *path != "null"));
    let store = store.and_then(|paths| paths.split(',').next()).map_or("STORE_DIR".into(), shell_word);
    let probe = format!(
        "Run `mqdoctor probe {store} -o disk.json` here and on a healthy peer, then `mqdoctor diff` the two results."
    );
    let found = found.now(probe, "writes a 1 GiB file 20 times, which adds to the load on the disk");
    let replace = "If the probe confirms it, replace the disk or the machine.";
    if case.process.role != Role::RocketBroker {
        return found
            .now("Move leadership off this server until it is fixed.", "the others take its load")
            .prevent(replace, "it has to copy its data again");
    }
    let is_synchronous = case.setting("flushDiskType") == Some("SYNC_FLUSH");
    let pool_would_help = !is_synchronous
        && case.setting("transientStorePoolEnable") != Some("true")
        && !case.seen(&[Sign::LockHeld]).is_empty();
    found
        .now(
            "If sends are failing, take the broker out of writing (brokerPermission=4) until it is fixed.",
            "the other masters take its load",
        )
        .prevent(replace, "its unconsumed messages have to be drained first")
        .when(pool_would_help, |found| {
            found.prevent(
                "If the disk has to stay, transientStorePoolEnable=true takes page writes out of the put lock.",
                "locks 5 GiB of memory, and a crash of the process loses acknowledged messages",
            )
        })
        .when(is_synchronous, |found| {
            found.prevent(
                "If the disk has to stay, flushDiskType=ASYNC_FLUSH stops puts waiting for it.",
                "a host failure loses messages not yet flushed",
            )
        })
}

fn rule_out(case: &Case<'_>) -> Option<Check> {
    (case.process.role == Role::RocketBroker).then_some(())?;
    let slow = case.seen(&[Sign::SlowFlush, Sign::DiskWait]).spans();
    let reason = match (slow.len(), case.setting("flushDiskType")) {
        (0, Some("SYNC_FLUSH")) => "no put waited 500 ms for the disk".into(),
        (0, _) => "no flush took 500 ms".into(),
        (stalls, _) => format!("the {} on the disk fell inside these stalls", count(stalls, "wait")),
    };
    case.cleared_by(Log::Store, reason)
}
