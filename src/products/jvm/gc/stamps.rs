//! The time in the prefix of a GC line: `date: uptime: ` up to JDK 8, bracketed decorators after.

use crate::read::{EPOCH_DIGITS, decimal};
use crate::time::{Millis, SECOND, Stamp, rounded};

/// Interleaving can put other text before the stamps, but they always end the prefix.
const LONGEST_PREFIX: usize = 200;

/// The date if there is one, else the uptime.
pub fn of_prefix(prefix: &str) -> Stamp {
    date(prefix).or_else(|| uptime(prefix).map(Stamp::uptime)).unwrap_or(Stamp::MISSING)
}

fn pieces(prefix: &str) -> impl DoubleEndedIterator<Item = &str> {
    prefix[prefix.ceil_char_boundary(prefix.len().saturating_sub(LONGEST_PREFIX))..].split(['[', ']', ' '])
}

pub fn date(prefix: &str) -> Option<Stamp> {
    let zoned =
        |text: &str| Stamp::at_start(text.as_bytes()).map(|(stamp, _)| stamp).filter(|stamp| stamp.instant().is_some());
    let epoch = |piece: &str| whole_millis(piece).filter(|_| piece.len() == EPOCH_DIGITS + 2).map(Stamp::epoch);
    zoned(prefix.strip_prefix('[').unwrap_or(prefix))
        .or_else(|| pieces(prefix).find_map(|piece| zoned(piece).or_else(|| epoch(piece))))
}

pub fn uptime(prefix: &str) -> Option<Millis> {
    let seconds = |piece: &str| {
        let (unit, seconds) = decimal(piece).ok().filter(|_| piece.len() > "0.000".len())?;
        matches!(unit, ":" | "s").then(|| rounded(1000.0 * seconds))
    };
    pieces(prefix.trim_ascii_end())
        .rev()
        .find_map(|piece| seconds(piece).or_else(|| whole_millis(piece).filter(|_| piece.len() < EPOCH_DIGITS + 2)))
}

/// If the prefix has both a date, which is `stamp`, and an uptime.
pub fn jvm_start_second(prefix: &str, stamp: Stamp) -> Option<u32> {
    // Most unified logs have no uptime, and looking for one piece by piece is slow.
    let may_have_uptime = prefix.ends_with(": ") || prefix.contains("s]");
    if !may_have_uptime {
        return None;
    }
    u32::try_from((stamp.instant()? - uptime(prefix)?).0 / SECOND).ok()
}

fn whole_millis(piece: &str) -> Option<Millis> {
    piece.strip_suffix("ms")?.parse::<u64>().ok()?.try_into().ok()
}
