use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::model::{GcReason, ParsedEvent, Pause};
use crate::seeded::seeded;
use crate::time::{Clock, Local, Stamp};

/// Real JVMs wrote these. The counts of pauses, full collections and stops were taken with grep.
const LOGS: [(&str, usize, usize, usize); 6] = [
    (include_str!("../../../../fixtures/gc/jdk8-cms.log"), 28, 8, 28),
    (include_str!("../../../../fixtures/gc/jdk8-parallel-uptime.log"), 59, 23, 36),
    (include_str!("../../../../fixtures/gc/jdk17-g1.log"), 124, 3, 122),
    (include_str!("../../../../fixtures/gc/jdk17-serial-timemillis.log"), 26, 9, 0),
    (include_str!("../../../../fixtures/gc/jdk25-zgc.log"), 179, 0, 0),
    (include_str!("../../../../fixtures/gc/jdk25-shenandoah.log"), 38, 0, 0),
];

fn events(text: &[u8]) -> Vec<ParsedEvent> {
    scan_pauses(&String::from_utf8_lossy(text)).into_iter().map(|(event, _)| event).collect()
}

fn pauses(text: &str) -> Vec<(f64, Pause)> {
    let pause = |event: ParsedEvent| {
        if let Kind::GcPause(pause) = event.kind { Some((event.duration_ms, pause)) } else { None }
    };
    events(text.as_bytes()).into_iter().filter_map(pause).collect()
}

#[test]
fn real_logs_give_their_counts() {
    for (index, (text, all, full, stops)) in LOGS.into_iter().enumerate() {
        let found = pauses(text);
        let found_stops =
            events(text.as_bytes()).iter().filter(|event| matches!(event.kind, Kind::JvmStop { .. })).count();
        assert_eq!(
            (found.len(), found.iter().filter(|(_, pause)| pause.full).count(), found_stops),
            (all, full, stops),
            "log {index}"
        );
    }
}

#[test]
fn both_formats_are_stamped_at_the_end() {
    let legacy = "2024-03-12T06:00:00.000+0000: 9.000: [Full GC (Allocation Failure)  9M->8M(10M), 5.0000000 secs]";
    let unified = "[2024-03-12T06:00:05.000+0000][gc] GC(7) Pause Full (G1 Compaction Pause) 9M->8M(10M) 5000.000ms";
    for text in [legacy, unified] {
        assert_eq!(events(text.as_bytes())[0].when.at.format("%T"), "06:00:05");
        let [(length, pause)] = pauses(text)[..] else { panic!("one pause") };
        assert_eq!((length, pause.full, pause.heap_after_percent), (5000.0, true, Some(80)));
    }
}

#[test]
fn a_text_that_ends_in_g1s_details_still_gives_the_heap() {
    let text = "7.001: [GC pause (G1 Evacuation Pause) (young), 0.0400000 secs]\n   [Parallel Time: 39.0 ms]\n   \
                [Eden: 14.0M(14.0M)->0.0B(14.0M) Survivors: 2.0M->2.0M Heap: 94.0M(100.0M)->88.0M(100.0M)]";
    assert_eq!(pauses(text)[0].1.heap_after_percent, Some(88));
}

#[test]
fn a_concurrent_record_inside_a_pause_is_not_its_figures() {
    let text = "7,001: [GC 7,001: [ParNew (promotion failed): 9K->9K(9K), 0,1000000 secs]7,101: [CMS7,102: \
                [CMS-concurrent-mark: 0,5/0,7 secs] [Times: user=9,00 sys=0,00, real=0,70 secs] \n \
                (concurrent mode failure): 60K->30K(64K), 1,9000000 secs] 70K->30K(100K), [CMS Perm : 9K->9K(10K)], \
                2,0000000 secs] [Times: user=1,90 sys=0,05, real=2,00 secs]\n";
    let (cpu_ms, real_ms, reason) = (Some(1950), Some(2000), Some(GcReason::ConcurrentFailure));
    assert_eq!(
        pauses(text),
        [(2000.0, Pause { full: true, reason, cpu_ms, real_ms, heap_after_percent: Some(30), ..Pause::default() })]
    );
    assert_eq!(events(text.as_bytes())[0].when, Stamp { at: Local(9001), clock: Clock::Uptime, whole_seconds: false });
}

#[test]
fn a_blocked_log_write_is_starvation_although_the_pause_is_short() {
    let [(duration, pause)] =
        pauses("1.0: [GC pause (young), 0.0090000 secs]\n [Times: user=0.01 sys=0.00, real=1.97 secs]")[..]
    else {
        panic!("one pause");
    };
    assert!(pause.is_starved(duration));
    assert_eq!(pause.wall_ms(duration), 1970.0);
}

#[test]
fn a_pause_without_an_end_gets_no_duration() {
    for text in [
        "3.0: [GC pause (young) 3.0: [G1Ergonomics (CSet",
        "[3.000s] GC(4) Pause Young (Normal) (G1 Evacuation Pause)\n",
    ] {
        assert_eq!(
            events(text.as_bytes()).into_iter().map(|event| event.kind).collect::<Vec<_>>(),
            [Kind::GcPauseUnfinished]
        );
    }
}

#[test]
fn no_cut_and_no_noise_makes_up_a_pause() {
    const NOISE: [&str; 6] = ["", "]", "[[", "INFO Pause for 5ms", "2024-03-12 06:00:00 [GC-thread", "\u{fffd}é secs"];
    for (text, ..) in LOGS {
        let real: Vec<f64> = pauses(text).into_iter().map(|(duration, _)| duration).collect();
        let noise = vec((any::<Index>(), select(&NOISE[..])), 0..9);
        proptest!(seeded(40), |(start in 0..text.len(), length in 0..20_000_usize, noise in noise)| {
            let mut lines: Vec<&str> = text[start..text.len().min(start + length)].lines().skip(1).collect();
            for (place, line) in noise {
                lines.insert(place.index(lines.len() + 1), line);
            }
            for (duration, _) in pauses(&lines.join("\n")) {
                let as_logged = format!("{:.7} secs]", duration / 1000.0);
                prop_assert!(real.contains(&duration) || text.contains(&as_logged));
            }
        });
    }
}
