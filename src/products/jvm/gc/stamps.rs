//! The time in the prefix of a GC line: `date: uptime: ` up to JDK 8, bracketed decorators after.

use crate::read::{EPOCH_DIGITS, find, leading_decimal};
use crate::time::{Millis, SECOND, Stamp, rounded};

/// Interleaving can put other text before the stamps, but they always end the prefix.
const LONGEST_PREFIX: usize = 200;

/// The date if there is one, else the uptime.
pub fn of_prefix(prefix: &[u8]) -> Stamp {
    date(prefix).or_else(|| uptime(prefix).map(Stamp::uptime)).unwrap_or(Stamp::MISSING)
}

fn pieces(prefix: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    prefix[prefix.len().saturating_sub(LONGEST_PREFIX)..].split(|byte| matches!(byte, b'[' | b']' | b' '))
}

pub fn date(prefix: &[u8]) -> Option<Stamp> {
    let zoned = |text: &[u8]| Stamp::at_start(text).map(|(stamp, _)| stamp).filter(|stamp| stamp.instant().is_some());
    let epoch = |piece: &[u8]| whole_millis(piece).filter(|_| piece.len() == EPOCH_DIGITS + 2).map(Stamp::epoch);
    zoned(prefix.strip_prefix(b"[").unwrap_or(prefix))
        .or_else(|| pieces(prefix).find_map(|piece| zoned(piece).or_else(|| epoch(piece))))
}

pub fn uptime(prefix: &[u8]) -> Option<Millis> {
    let seconds = |piece: &[u8]| {
        let (seconds, length) = leading_decimal(piece).filter(|_| piece.len() > "0.000".len())?;
        matches!(piece[length..], [b':' | b's']).then(|| rounded(1000.0 * seconds))
    };
    pieces(prefix.trim_ascii_end())
        .rev()
        .find_map(|piece| seconds(piece).or_else(|| whole_millis(piece).filter(|_| piece.len() < EPOCH_DIGITS + 2)))
}

/// If the prefix has both a date, which is `stamp`, and an uptime.
pub fn jvm_start_second(prefix: &[u8], stamp: Stamp) -> Option<u32> {
    // Most unified logs have no uptime, and looking for one piece by piece is slow.
    let may_have_uptime = prefix.ends_with(b": ") || find(prefix, "s]").is_some();
    if !may_have_uptime {
        return None;
    }
    u32::try_from((stamp.instant()? - uptime(prefix)?).0 / SECOND).ok()
}

fn whole_millis(piece: &[u8]) -> Option<Millis> {
    std::str::from_utf8(piece.strip_suffix(b"ms")?).ok()?.parse::<u64>().ok()?.try_into().ok()
}
