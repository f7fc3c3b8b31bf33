//! Each rebalance once, though every broker or every member logs it.

use super::view::{GroupView, Spell};
use crate::model::{GroupSignal, Sign};
use crate::stats::commonest;

/// The group's spells of rebalancing, each from the one process that logged most of it: a server, if any did.
pub fn rebalances<'a>(view: &GroupView<'a>) -> Vec<Spell<'a>> {
    let is_a_servers =
        |signal: &&GroupSignal<'_>| !view.observations.cluster.processes[signal.witness].role().is_client();
    let once = |spell: Spell<'a>| {
        let lines = spell.signals().iter().copied();
        let server = commonest(lines.clone().filter(is_a_servers).map(|signal| signal.witness));
        let witness = server.or_else(|| commonest(lines.clone().map(|signal| signal.witness)));
        let mut own: Vec<&'a GroupSignal<'a>> = lines.filter(|signal| Some(signal.witness) == witness).collect();
        // One process can hold several members.
        own.dedup_by(|a, b| generation(a).is_some() && generation(a) == generation(b));
        Spell::split(&own)
    };
    view.spells(|sign| matches!(sign, Sign::Rebalancing { .. })).into_iter().flat_map(once).collect()
}

fn generation(signal: &GroupSignal<'_>) -> Option<u32> {
    match signal.sign {
        Sign::Rebalancing { generation, .. } => generation,
        _ => None,
    }
}
