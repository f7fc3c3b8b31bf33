//! In a storm, the like events of one second are kept as one: the first of them, with a count.

use std::num::NonZeroU32;

use nonmax::NonMaxU32;

use super::client_error::{ClientError, Retrying};
use super::event::ParsedEvent;
use super::kind::Kind;
use super::name::topic_of;
use super::retries::Retries;
use crate::time::{SECOND, rounded};

/// Followers that a waking leader drops are only a record or two behind.
const TRIFLING_LAG: u32 = 2;

pub fn is_trifling(lag: Option<NonMaxU32>) -> bool {
    lag.is_some_and(|lag| lag.get() <= TRIFLING_LAG)
}

impl ParsedEvent {
    /// It can come by the thousand in a second.
    pub fn is_dense(&self) -> bool {
        matches!(self.kind, Kind::ClientError(_) | Kind::IsrShrink { .. } | Kind::IsrUpdate { .. })
            && self.when.has_date()
    }

    /// Which attempts belong to one send can no longer be seen once they are folded.
    pub fn count_first_tries(&mut self, retries: &mut Retries) {
        if let Kind::ClientError(error) = &mut self.kind {
            error.first_tries = retries.first_tries(error, self.when.at.0);
        }
    }

    /// Takes in `next`, a dense event of the same second, if no rule could tell the two apart.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let seconds_waited = |event: &Self| (rounded(event.duration_ms) + SECOND / 2) / SECOND;
        if self.writer != next.writer || seconds_waited(self) != seconds_waited(next) {
            return false;
        }
        match (&mut self.kind, &next.kind) {
            (Kind::ClientError(error), Kind::ClientError(more)) => error.absorb(more),
            (
                Kind::IsrShrink { partition, broker, dropped, lag, partitions },
                &Kind::IsrShrink { partition: other, broker: by, dropped: also_dropped, lag: other_lag, .. },
            ) => {
                let is_alike = (*broker, *dropped, is_trifling(*lag)) == (by, also_dropped, is_trifling(other_lag))
                    && topic_of(partition) == topic_of(&other)
                    && *partitions < u16::MAX;
                *partitions += u16::from(is_alike);
                is_alike
            }
            (kind, other) => kind == other,
        }
    }
}

impl ClientError {
    fn absorb(&mut self, more: &Self) -> bool {
        let Some(lines) = self.lines.checked_add(more.lines).filter(|_| self.gist() == more.gist()) else {
            return false;
        };
        self.lines = lines;
        self.first_tries = self.first_tries.zip(more.first_tries).map(|(own, more)| own + more);
        true
    }

    /// Itself, less what differs from one line of a burst to the next.
    fn gist(&self) -> Self {
        Self {
            retrying: if let Retrying::Countdown(_) = self.retrying { Retrying::Countdown(0) } else { self.retrying },
            send: self.send.and(Some(NonZeroU32::MIN)),
            queue_size: None,
            lines: 0,
            first_tries: None,
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{ErrorCode, LoggedBy};
    use crate::time::Stamp;

    fn timeout(broker: &str, duration_ms: f64) -> ParsedEvent {
        let error =
            ClientError { broker: Some(broker.into()), ..ClientError::new(ErrorCode::Timeout, LoggedBy::Library) };
        ParsedEvent { kind: Kind::ClientError(error.into()), duration_ms, ..ParsedEvent::placeholder(Stamp::epoch(0)) }
    }

    #[test]
    fn shrinks_are_one_if_they_say_the_same_of_one_topic() {
        let shrink = |partition: &str, lag| {
            let (partition, broker, dropped, lag) = (partition.into(), "1".into(), "2".into(), NonMaxU32::new(lag));
            ParsedEvent {
                kind: Kind::IsrShrink { partition, broker, dropped, lag, partitions: 1 },
                ..ParsedEvent::placeholder(Stamp::epoch(0))
            }
        };
        let mut crowd = shrink("orders-1", 40);
        let others = [shrink("orders-2", 70), shrink("orders-3", 1), shrink("refunds-1", 40)];
        assert_eq!(others.map(|other| crowd.absorb(&other)), [true, false, false]);
        assert!(matches!(crowd.kind, Kind::IsrShrink { partitions: 2, .. }));
    }

    #[test]
    fn a_full_wait_is_kept_apart_from_a_brief_one_and_from_another_brokers() {
        let mut crowd = timeout("broker-a", 3004.0);
        assert!(crowd.absorb(&timeout("broker-a", 2996.0)));
        assert!(!crowd.absorb(&timeout("broker-a", 12.0)));
        assert!(!crowd.absorb(&timeout("broker-b", 3004.0)));
        assert!(matches!(crowd.kind, Kind::ClientError(error) if error.lines == 2));
    }
}
