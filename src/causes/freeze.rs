//! The process did not run, and not because of its own collector.

use super::detection::stall_errors;
use super::{Case, Cause, Check, Confidence, Detection, Signals, Weight};
use crate::cluster::{Fact, Log, Presence, Role};
use crate::parse::{Counter, Kind};
use crate::systems::Sign;
use crate::time::SECOND;
use crate::words::{self, duration};

pub static CAUSE: Cause = Cause {
    name: "freeze",
    label: "freeze",
    predicate: "froze",
    meaning: "The whole process stood still without collecting garbage: a paused or migrated VM, swapping, a CPU \
        quota, SIGSTOP, or a JVM waiting for one thread or for its own log file.",
    detected_by: "Gaps in the once-a-second watermarks or a Kafka timeout that fired late, a GC log that covers them and \
        shows no work, and no slow flush across them. Or the GC log itself: wall time far above CPU time, or \
        a long wait for a safepoint. A second silent thread or client timeouts make it sure.",
    remedy: "Look at the host, not the heap: steal time, swap, CPU throttling and the hypervisor's events. The \
        logs cannot say which of them it was.",
    rivals: &["gc-pause", "slow-disk", "network-partition"],
    detect,
    rule_out,
    produces: stall_errors,
};

fn detect<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let found = shown_by_the_jvm(case).or_else(|| silences(case)).or_else(|| expelled_in_silence(case))?;
    let found = found.when(case.covers(Log::Gc), |found| found.explaining(&case.open(&[Sign::Silence])));
    let reach = found.spans.pad(2 * SECOND, 2 * SECOND);
    let is_interrupted =
        |sign: Sign| sign.is_stall() || matches!(sign, Sign::PutTail | Sign::FlushWindow | Sign::Backlog);
    let interrupted = case.unexplained.filter(|signal| is_interrupted(signal.sign) && reach.meets(signal.span));
    let fallout = case.fallout(&found.spans.iter().filter(|stall| stall.length() >= SECOND).collect());
    let expelled = fallout.filter(|signal| signal.sign == Sign::Expelled);
    let only_safepoints = case.open(&[Sign::Silence, Sign::Starved, Sign::Expelled]).is_empty();
    Some(
        found
            .explaining(&interrupted)
            .explaining(&fallout)
            .citing(expelled.best_line())
            .when(only_safepoints, |found| {
                found.now("Log which operation and thread held the JVM: -Xlog:safepoint and -XX:+SafepointTimeout.", "needs a restart")
            })
            .now("Check the host for those times: steal and swap (`sar -u -W`), throttling (`cpu.stat`), snapshots or migration. Do not tune the heap.", "none")
            .prevent("Give it cores and memory of its own, with no swap or CPU quota, and keep the GC log off the data disk.", "fewer workloads on each host"),
    )
}

fn shown_by_the_jvm<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let stops = case.open(&[Sign::Starved, Sign::SafepointWait, Sign::OtherStop]).some()?;
    // A pause that a freeze happened to catch says less than the silences do.
    (2 * stops.spans().total() >= case.open(&[Sign::Silence]).spans().total() || !case.covers(Log::Gc)).then_some(())?;
    let sentence = |sign| {
        let longest = case.open(&[sign]).iter().max_by_key(|signal| signal.span.length())?;
        let (times, length) = (words::times(case.open(&[sign]).len()), duration(longest.span.length()));
        Some(match longest.fact.kind {
            Kind::GcPause(pause) => {
                let cpu = duration(pause.cpu_ms.unwrap_or(0).into());
                format!(
                    "A GC pause lasted {length} but used {cpu} of CPU: the JVM was waiting, not collecting ({times})."
                )
            }
            _ if sign == Sign::SafepointWait => format!(
                "The JVM waited up to {length} for a thread to reach a safepoint, which is not collection ({times})."
            ),
            _ => format!("The JVM was stopped for up to {length} with no collection under way ({times})."),
        })
    };
    let mut why = [Sign::Starved, Sign::SafepointWait, Sign::OtherStop].into_iter().filter_map(sentence);
    let found = Detection::of(&stops, Weight::Stalls, why.next()?).because(why);
    Some(found.when(case.open(&[Sign::Starved]).is_empty(), |found| found.at_most(Confidence::Medium)))
}

/// Without the GC log a silence could as well be a collection, and is left undetermined.
fn silences<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let silences =
        case.open(&[Sign::Silence]).filter(|silence| case.process.coverage.covers(Log::Gc, silence.span)).some()?;
    let spans = silences.spans();
    let evidence = if case.is_kafka() {
        "Its own timers show that it stood still"
    } else {
        "The once-a-second watermarks stopped"
    };
    let why = format!(
        "{evidence} {}, for up to {}, with no collection to match.",
        words::times(spans.len()),
        duration(spans.longest())
    );
    let late_window = second_silent_thread(case, &silences);
    let timed_out = case.errors(|error| error.is_unanswered()).iter().any(|attempt| spans.meets(attempt.fact.reach()));
    // A client's overdue request shows one thread that stood still, and for at most that long.
    let is_sure = !case.process.role.is_client() && (case.is_kafka() || timed_out || late_window.is_some());
    Some(
        Detection::of(&silences, Weight::Stalls, why)
            .citing(late_window)
            .because(late_window.map(|_| "The flush thread fell silent too, although no flush was slow.".into()))
            .when(!is_sure, |found| found.at_most(Confidence::Medium)),
    )
}

fn second_silent_thread<'a>(case: &Case<'a>, silences: &Signals<'a>) -> Option<&'a Fact> {
    let spans = silences.spans();
    let is_late = |fact: &&Fact| matches!(fact.kind, Kind::CounterWindow { counter: Counter::Flush, max_ms } if i64::from(max_ms) < case.threshold());
    case.facts().filter(is_late).find(|fact| spans.meets(fact.span()))
}

/// A KRaft broker may log nothing at all about a freeze.
fn expelled_in_silence<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let expelled = case.open(&[Sign::Expelled]).some()?;
    let came_back = case.process.coverage.by(Log::Main).hull().is_some_and(|logged| logged.end >= case.window.end);
    (case.process.presence == Presence::Logged && case.is_kafka() && came_back && case.covers(Log::Gc)).then_some(())?;
    let why = format!(
        "The cluster lost it for {}. It did not restart, collect or complain of its peers in that time.",
        duration(expelled.spans().longest())
    );
    Some(Detection::of(&expelled, Weight::Outage, why).at_most(Confidence::Medium))
}

fn rule_out(case: &Case<'_>) -> Option<Check> {
    match (case.process.role, case.seen(&[Sign::Silence, Sign::Starved]).spans().len()) {
        (Role::RocketBroker, 0) if !case.seen(&[Sign::CutOff]).is_empty() => {
            case.cleared_by(Log::Watermark, "the watermarks paused only to wait for the name server".into())
        }
        (Role::RocketBroker, 0) => case.cleared_by(Log::Watermark, "the watermarks never paused".into()),
        (_, 0) if !case.seen(&[Sign::CutOff]).is_empty() => {
            Some(Check::RuledOut("it kept logging, and its timers fired on time".into()))
        }
        _ if !case.seen(&[Sign::Collecting]).is_empty() => {
            Some(Check::RuledOut("collections fill the times at which it stood still".into()))
        }
        _ => None,
    }
}
