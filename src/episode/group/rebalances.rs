//! Each rebalance once, though every broker or every member logs it.

use super::view::{GroupView, Spell};
use crate::model::{GroupSignal, Sign};
use crate::stats::commonest;
use crate::time::Span;

/// The group's spells of rebalancing, each from the one process that logged most of it: a server, if any did.
pub fn rebalances<'a>(view: &GroupView<'a>) -> Vec<Spell<'a>> {
    let is_a_servers =
        |signal: &&GroupSignal<'_>| !view.observations.cluster.processes[signal.witness].role().is_client();
    // The group is not at rest while a rebalance lasts.
    let end = |until_the_next: Span| {
        view.signals(until_the_next, |sign| sign == Sign::Rebalanced)
            .first()
            .map_or(until_the_next.start, |end| end.at())
    };
    let once = |spell: Spell<'a>| {
        let lines = spell.signals().iter().copied();
        let server = commonest(lines.clone().filter(is_a_servers).map(|signal| signal.witness));
        let witness = server.or_else(|| commonest(lines.clone().map(|signal| signal.witness)));
        let mut own: Vec<&'a GroupSignal<'a>> = lines.filter(|signal| Some(signal.witness) == witness).collect();
        // One process can hold several members.
        own.dedup_by(|a, b| generation(a).is_some() && generation(a) == generation(b));
        Spell::split_after(&own, end)
    };
    let beginnings = view.signals(Span::ALWAYS, |sign| matches!(sign, Sign::Rebalancing { .. }));
    Spell::split_after(&beginnings, end).into_iter().flat_map(once).collect()
}

fn generation(signal: &GroupSignal<'_>) -> Option<u32> {
    match signal.sign {
        Sign::Rebalancing { generation, .. } => generation,
        _ => None,
    }
}
