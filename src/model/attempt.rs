//! A failed attempt to send, counted once however many logs repeat it.

use super::cause::Cause;
use super::client_error::ClientError;
use super::error_code::ErrorCode;
use super::line::LineRef;
use super::rejection::Reason;
use super::role::ProcessId;
use crate::time::{Instant, Millis, SECOND, Span};

/// `sendMsgTimeout` by default.
pub const USUAL_SEND_TIMEOUT: Millis = 3 * SECOND;

/// In a storm it stands for the like attempts of one second, so attempts are counted with [`count_attempts`].
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    pub line: LineRef<'a>,
    pub error: &'a ClientError,
    pub client: ProcessId,
    /// The broker that it was sent to.
    pub target: Option<ProcessId>,
    /// Another broker that can be behind it: one that had used up its time, or that refused it through a proxy.
    pub upstream: Option<ProcessId>,
    /// What its line gives, or what the lines around it showed.
    pub reason: Option<Reason>,
    pub count: u16,
    /// How many of them were the first failure of their send. `None` if the lines do not show that.
    pub first_tries: Option<u16>,
    /// After how many of them the application was told that the send failed.
    pub finals: u16,
    /// Its retry carries a sequence number, by which the broker drops a second copy.
    pub is_stored_once: bool,
    /// It had its whole time, so the broker that it went to really did not answer.
    pub waited_in_full: bool,
    /// A healthy broker returns this error when another is in trouble.
    pub may_be_collateral: bool,
    /// By how many seconds its client's clock was found to be ahead of the brokers'.
    pub skew_seconds: i16,
}

impl Attempt<'_> {
    pub fn code(&self) -> ErrorCode {
        self.error.error
    }

    /// Only `count` of the attempts that it stands for.
    pub fn cut_to(self, count: u16) -> Self {
        let first_tries = self.first_tries.map(|tries| tries.min(count));
        Self { count, first_tries, finals: self.finals.min(count), ..self }
    }

    pub fn is_final(&self) -> bool {
        self.finals > 0
    }

    /// The fault of its own client that made it fail. No other cause can explain it.
    pub fn own_fault(&self) -> Option<Cause> {
        self.reason?.cause()
    }

    /// Whose trouble it is, going by its own lines alone. `None` if they point to nobody.
    pub fn likeliest(&self) -> Option<ProcessId> {
        self.own_fault().map(|_| self.client).or(self.upstream).or(self.target)
    }

    pub fn was_answered(&self) -> bool {
        !self.code().is_unanswered() && self.error.reason != Some(Reason::NoRoute)
    }

    /// Neither another broker nor a slow network can be behind it.
    pub fn is_the_brokers_own(&self) -> bool {
        self.code().is_the_brokers_own()
            && !(self.code().is_unanswered() && (self.waited_in_full || self.may_be_collateral))
    }

    /// It failed, but sending it again could store it twice.
    pub fn may_be_stored(&self) -> bool {
        let never_left = self.error.never_left
            || matches!(self.error.reason, Some(Reason::NoRoute | Reason::OwnMistake))
            || matches!(self.reason, Some(Reason::WrongAdvertisement | Reason::WrongProtocol));
        self.code().may_be_stored() && !self.is_stored_once && !never_left
    }

    /// What a stall is to this attempt, on the scale of the usual timeout: with 1 s to spend, 1.2 s are as bad as 3.6 s.
    pub fn as_felt(&self, stall: Millis) -> Millis {
        let timeout = if self.waited_in_full { self.line.length().min(USUAL_SEND_TIMEOUT) } else { USUAL_SEND_TIMEOUT };
        stall.saturating_mul(USUAL_SEND_TIMEOUT) / timeout.max(1)
    }

    pub fn skew(&self) -> Millis {
        Millis::from(self.skew_seconds) * SECOND
    }

    /// When it failed, by the brokers' clocks. Its line keeps the client's own time.
    pub fn end(&self) -> Instant {
        self.line.end() - self.skew()
    }

    pub fn span(&self) -> Span {
        self.line.span().shift(-self.skew())
    }

    pub fn reach(&self) -> Span {
        self.line.reach().shift(-self.skew())
    }
}

/// The line of the first of them that can be cited.
pub fn first_citable<'a: 'b, 'b>(attempts: impl IntoIterator<Item = &'b Attempt<'a>>) -> Option<LineRef<'a>> {
    attempts.into_iter().map(|attempt| attempt.line).find(|line| line.is_citable())
}

/// How many attempts these stand for.
pub fn count_attempts<'a>(attempts: impl IntoIterator<Item = &'a Attempt<'a>>) -> usize {
    attempts.into_iter().map(|attempt| usize::from(attempt.count)).sum()
}

/// The median length of the send queue, as the errors give it.
pub fn median_queue_size(attempts: &[&Attempt<'_>]) -> Option<f64> {
    let mut sizes: Vec<_> =
        attempts.iter().filter_map(|attempt| Some((attempt.error.queue_size?, usize::from(attempt.count)))).collect();
    sizes.sort_unstable();
    let last = sizes.iter().map(|(_, count)| count).sum::<usize>().checked_sub(1)?;
    let each = sizes.into_iter().flat_map(|(size, count)| std::iter::repeat_n(f64::from(size), count));
    Some(f64::midpoint(each.clone().nth(last / 2)?, each.clone().nth(last.div_ceil(2))?))
}

/// Errors further apart than this are separate bursts.
const BURST_GAP: Millis = 2 * SECOND;

/// Whether two attempts, the second the later, belong to one burst.
pub fn is_one_burst(earlier: &Attempt<'_>, later: &Attempt<'_>) -> bool {
    later.end() - earlier.end() <= BURST_GAP
}
