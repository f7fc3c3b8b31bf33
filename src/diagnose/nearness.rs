//! How close together trouble must be to be one thing.

use crate::time::{MINUTE, Millis};

/// Trouble with this much quiet in between is two incidents.
pub const QUIET: Millis = 15 * MINUTE;

/// Trouble this close together is one bout, and errors this near a fault are taken to be more of the same.
pub const NEARBY: Millis = 2 * MINUTE;
