//! From paths to blocks of plain text: finds files, opens archives, decodes, and removes what containers and
//! pastes put around a line. Knows no broker. Line numbers survive every step.

mod blocks;
mod discover;
mod export;
mod json_line;
mod limits;
mod line_counter;
mod lines;
mod paste;
mod peeled;
mod prefixes;
mod stream_origins;
mod unpack;
mod wrapper;

pub use blocks::{Boundary, for_each_block, last_record_start, split_points};
pub use discover::{Argument, Origin, Source, discover};
pub use export::{Export, LineNumbers};
pub use limits::{GLANCE, LONGEST_RECORD, MOST_STREAMS, read_at_most};
pub use line_counter::LineCounter;
pub use lines::{Decoder, count_lines, decode, lines};
pub use paste::repair_paste;
pub use peeled::Label;
pub use stream_origins::stream_origins;
pub use unpack::{Entry, Failing, Text, Unread, open};
pub use wrapper::{Stream, Unwrapper};
