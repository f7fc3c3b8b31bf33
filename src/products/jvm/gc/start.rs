//! What the start of a GC log says about its JVM.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::stamps;
use crate::input::lines;
use crate::model::GcHeader;
use crate::read::holds_any;
use crate::time::{Clock, Stamp};

const COLLECTORS: [(&str, &[&str]); 6] = [
    ("Shenandoah", &["Shenandoah", "Init Mark"]),
    ("ZGC", &["Z Garbage Collector", "Pause Mark Start", "Minor Collection (", "Major Collection ("]),
    ("G1", &["Using G1", "+UseG1GC", "(G1 ", "[GC pause"]),
    ("CMS", &["Concurrent Mark Sweep", "+UseConcMarkSweepGC", "CMS-", "[ParNew", "ParNew: ", "CMS: "]),
    ("Parallel", &["Using Parallel", "+UseParallel", "PSYoungGen"]),
    ("Serial", &["Using Serial", "+UseSerialGC", "DefNew"]),
];

pub fn looks_like_gc(head: &str) -> bool {
    const SIGNS: [&str; 12] = [
        "[GC",
        "[Full GC",
        "[Pause ",
        "] GC(",
        "[gc",
        "threads were stopped",
        "Safepoint \"",
        "CommandLine flags:",
        "GC log file created",
        "] Using ",
        ") Pause ",
        "Allocation Stall (",
    ];
    static ANY: LazyLock<AhoCorasick> = LazyLock::new(|| {
        AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(SIGNS).expect("a few literals always build")
    });
    ANY.is_match(head)
}

pub fn read_header(head: &str) -> GcHeader {
    let collector = COLLECTORS.iter().find(|(_, signs)| holds_any(head, signs));
    let start = |text: &str| {
        let message = [": [", ": Total", "] "].iter().filter_map(|end| text.find(end)).min()?;
        let prefix = &text[..=message];
        let uptime = stamps::uptime(prefix).or_else(|| text[message..].starts_with("] Using ").then_some(0));
        Some(stamps::date(prefix)?.later_by(-uptime?))
    };
    let created =
        head.lines().find(|line| line.contains("GC log file created")).and_then(|line| Stamp::of_line(line.as_bytes()));
    GcHeader {
        collector: collector.map(|(name, _)| *name),
        jvm_start: lines(head).find_map(start),
        created: created.filter(|(stamp, _)| stamp.clock == Clock::Wall).map(|(stamp, _)| stamp.at),
    }
}
