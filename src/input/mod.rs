//! From paths to blocks of plain text: finds files, opens archives, decodes, and removes what containers, log stores and
//! pastes put around a line. Knows no broker. Line numbers survive every step.

mod blocks;
mod discover;
mod document;
mod fields;
mod json;
mod limits;
mod line_counter;
mod lines;
mod literals;
mod ordered;
mod paste;
mod peeled;
mod prefixes;
mod skeleton;
mod sorting;
mod stream_origins;
mod streams;
mod table;
mod unpack;
mod wrapping;

pub use blocks::{Block, Blocks, Boundary, last_record_start};
pub use discover::{Argument, Origin, Source, discover};
pub use limits::{GLANCE, LARGEST_EXPORT, MOST_STREAMS, read_at_most};
pub use line_counter::LineCounter;
pub use lines::{count_lines, decode, decode_block, lines};
pub use ordered::map_in_order;
pub use paste::repair_paste;
pub use sorting::{Seekable, backwards, oldest_first};
pub use stream_origins::stream_origins;
pub use streams::{Stream, Streams};
pub use unpack::{Entry, Text, Unread, open};
pub use wrapping::{Record, Wrapping};
