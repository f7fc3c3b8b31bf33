//! Bounds on input, each well above anything real. Past one, that entry is refused by name and the rest is read.

use std::io::{self, Read};

const MIB: usize = 1 << 20;

/// What is read of a file to decide what it is.
pub const GLANCE: usize = 64 * 1024;
/// A record is held whole up to this size. A thread dump of 5.x is about 300 KiB.
pub const LONGEST_RECORD: usize = 4 * MIB;
/// A 4 MiB message body logged as decimal bytes is a line of 20 MiB.
pub const LONGEST_LINE: usize = 64 * MIB;
/// A zip of tars of gzipped logs is four layers.
pub const DEEPEST_PACKING: usize = 8;
/// What has to be held in memory: a zip inside another archive, which is read from its end, or a pipe that is read
/// twice.
pub const LARGEST_HELD: usize = 96 * MIB;
/// The decoder's window for xz. `xz -9` needs 65 MiB. zstd keeps its own default limit.
pub const LARGEST_WINDOW: usize = 128 * MIB;
/// Logs shrink 10 to 200 times; deflate's ceiling, which only filler reaches, is 1032.
pub const MOST_EXPANSION: u64 = 900;
/// Any file may unpack to this much, whatever its ratio.
pub const FREE_EXPANSION: u64 = 1024 * MIB as u64;
/// A year of hourly Kafka logs is 26,000 files a broker.
pub const MOST_FILES: usize = 500_000;
/// Hosts or files interleaved in one stream by compose, journalctl or grep.
pub const MOST_STREAMS: usize = 1000;
/// An export that is out of order, and packed or piped, is held in memory to be sorted. Kibana stops a CSV at 250 MB.
pub const LARGEST_EXPORT: usize = 256 * MIB;

/// All that there is to read, or `None` if that is more than `most` bytes.
pub fn read_at_most(reader: impl Read, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= most))
}
