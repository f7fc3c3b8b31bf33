//! All that shows a client being turned away for one cause.

use std::collections::BTreeSet;

use super::signal_set::SignalSet;
use crate::model::{Attempt, Cause, Figure, Name, ProcessId, Reason, Rejection, Signal, Symptom};
use crate::stats::commonest;

pub struct Rejections<'a> {
    pub cause: Cause,
    pub attempts: Vec<&'a Attempt<'a>>,
    /// The client's lines about it, other than those of its failed sends.
    pub own: SignalSet<'a>,
    pub by_brokers: SignalSet<'a>,
    /// The commonest reason and topic, the address that the client tried, and whom the brokers took it for.
    pub gist: Rejection,
}

impl<'a> Rejections<'a> {
    pub fn among(
        signals: &SignalSet<'a>,
        attempts: &[&'a Attempt<'a>],
        client: ProcessId,
        cause: Cause,
    ) -> Option<Self> {
        let signals = signals.filter(|signal| reason_of(signal).and_then(Reason::cause) == Some(cause));
        let attempts: Vec<_> = attempts.iter().copied().filter(|attempt| attempt.own_fault() == Some(cause)).collect();
        let own = signals.filter(|signal| signal.witness == client);
        let by_brokers = signals.without(&own);

        let of_attempts = commonest(attempts.iter().filter_map(|attempt| attempt.reason));
        let reason = of_attempts.or_else(|| commonest(signals.iter().filter_map(reason_of)))?;
        let topic = commonest(attempts.iter().filter_map(|attempt| attempt.error.topic_name()).map(Name::from));
        let topic = topic.or_else(|| commonest(details(&signals).filter_map(|rejection| rejection.topic)));
        // A broker's line about another topic may be about another client.
        let on_its_topic = details(&signals).filter(|rejection| rejection.topic.is_none() || rejection.topic == topic);
        let gist = Rejection {
            reason,
            topic,
            principal: commonest(on_its_topic.filter_map(|rejection| rejection.principal)),
            address: commonest(own.iter().filter_map(address_of)),
            limit: commonest(details(&signals).filter_map(|rejection| rejection.limit)),
            in_sync: commonest(details(&signals).filter_map(|rejection| rejection.in_sync)),
        };
        Some(Self { cause, attempts, own, by_brokers, gist })
    }

    pub fn topics(&self) -> BTreeSet<&'static str> {
        let of_attempts = self.attempts.iter().filter_map(|attempt| attempt.error.topic_name());
        of_attempts.chain(self.gist.topic.map(|topic| topic.as_str())).collect()
    }

    /// The topics named in the client's own lines about rejections.
    pub fn topics_in_own_lines(&self) -> impl Iterator<Item = &'static str> {
        details(&self.own).filter_map(|rejection| rejection.topic).map(|topic| topic.as_str())
    }

    /// Where the brokers saw it come from.
    pub fn sources(&self) -> BTreeSet<Name> {
        self.by_brokers.iter().filter_map(address_of).collect()
    }
}

fn reason_of(signal: &Signal<'_>) -> Option<Reason> {
    if let Symptom::Rejected(reason) = signal.symptom { Some(reason) } else { None }
}

fn address_of(signal: &Signal<'_>) -> Option<Name> {
    match signal.figure {
        Figure::Rejection(rejection) => rejection.address,
        Figure::Address(address) => Some(address),
        _ => None,
    }
}

fn details<'a>(signals: &SignalSet<'a>) -> impl Iterator<Item = &'a Rejection> {
    signals
        .iter()
        .filter_map(|signal| if let Figure::Rejection(rejection) = signal.figure { Some(rejection) } else { None })
}
