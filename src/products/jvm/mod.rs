//! HotSpot: its GC logs, and the errors that it words for whichever program runs on it.

mod answers;
mod clock_steps;
mod deployment;
mod errors;
mod format;
mod gc;
mod memory;
mod signals;
mod thinning;

pub use clock_steps::drop_clock_steps;
pub use deployment::ANY_JVM;
pub use errors::ERRORS;
pub use format::Jvm;
pub use memory::Memory;
pub use signals::jvm_signals;
