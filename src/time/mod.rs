//! A wall-clock reading ([`Local`]) needs an [`Offset`] or a [`Zone`] to become an [`Instant`].

mod instant;
mod moment;
mod span;
mod stamp;
mod zone;

pub use instant::{DAY, HOUR, Instant, Local, MINUTE, Millis, Offset, SECOND, in_force, rounded};
pub use moment::Moment;
pub use span::{Span, SpanSet};
pub use stamp::{Clock, Stamp};
pub use zone::{NoSuchZone, Zone};
