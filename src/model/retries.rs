//! Tells the first failed attempt of a send from its retries, in memory that does not grow with their number.

use std::num::NonZeroU32;

use foldhash::HashMap;

use super::client_error::{ClientError, Retrying};
use super::name::Name;
use crate::time::{MINUTE, Millis};

/// Kafka's `delivery.timeout.ms` by default. RocketMQ gives up sooner.
pub const LONGEST_DELIVERY: Millis = 2 * MINUTE;
/// More sends than one client is retrying at once.
const MOST_OPEN_SENDS: usize = 4096;

/// What the line of a retry is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Send(NonZeroU32),
    AttemptsLeft(Option<Name>, u8),
}

#[derive(Clone, Copy)]
struct Awaited {
    sends: u32,
    since: Millis,
}

/// Goes through the lines of one client in order.
#[derive(Default)]
pub struct Retries {
    recent: HashMap<Mark, Awaited>,
    /// What `recent` held when it was last full.
    earlier: HashMap<Mark, Awaited>,
}

impl Retries {
    /// For how many sends this is the first failure. `None` if the line does not show which send it belongs to.
    pub fn first_tries(&mut self, error: &ClientError, at: Millis) -> Option<u16> {
        let (own, next) = match (error.first_tries, error.retrying, error.send) {
            (Some(counted), ..) => return Some(counted),
            (_, Retrying::Countdown(left), _) => {
                (Mark::AttemptsLeft(error.topic, left), Mark::AttemptsLeft(error.topic, left.wrapping_sub(1)))
            }
            (.., None) => return None,
            (.., Some(send)) => (Mark::Send(send), Mark::Send(send)),
        };
        let is_a_retry = self.take(own, at);
        self.expect(next, at);
        Some(u16::from(!is_a_retry))
    }

    fn take(&mut self, mark: Mark, at: Millis) -> bool {
        for generation in [&mut self.recent, &mut self.earlier] {
            if let Some(awaited) = generation.get_mut(&mark).filter(|awaited| awaited.is_open(at)) {
                awaited.sends -= 1;
                return true;
            }
        }
        false
    }

    fn expect(&mut self, mark: Mark, at: Millis) {
        if self.recent.len() == MOST_OPEN_SENDS {
            std::mem::swap(&mut self.recent, &mut self.earlier);
            self.recent.clear();
        }
        let awaited = self.recent.entry(mark).or_insert(Awaited { sends: 0, since: at });
        *awaited = Awaited { sends: if awaited.is_open(at) { awaited.sends + 1 } else { 1 }, since: at };
    }
}

impl Awaited {
    fn is_open(self, at: Millis) -> bool {
        self.sends > 0 && (at - self.since).abs() <= LONGEST_DELIVERY
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{ErrorCode, LoggedBy};

    fn first_tries<const N: usize>(lines: [(u32, Retrying, Millis); N]) -> [Option<u16>; N] {
        let (mut retries, error) = (Retries::default(), ClientError::new(ErrorCode::Timeout, LoggedBy::Library));
        lines.map(|(send, retrying, at)| {
            retries.first_tries(&ClientError { send: NonZeroU32::new(send), retrying, ..error }, at)
        })
    }

    #[test]
    fn an_id_that_comes_again_soon_is_a_retry() {
        let lines = [(7, 0), (9, 1), (7, 2), (7, 3), (7, 10 * MINUTE), (0, 10 * MINUTE)];
        let wanted = [Some(1), Some(1), Some(0), Some(0), Some(1), None];
        assert_eq!(first_tries(lines.map(|(send, at)| (send, Retrying::NotSaid, at))), wanted);
    }

    #[test]
    fn each_batch_counts_down_by_itself() {
        let lines = [9, 9, 8, 8, 8, 7].map(|left| (0, Retrying::Countdown(left), 0));
        assert_eq!(first_tries(lines), [1, 1, 0, 0, 1, 0].map(Some));
    }
}
