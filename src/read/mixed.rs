//! A file into which several brokers' lines were poured with no label. Read as one broker, each start would be a crash.

use std::collections::BTreeSet;

use super::profile::Profile;
use crate::model::{Identity, Name};

/// The brokers that speak in a file, if it cannot be one that was given a new name.
pub fn mixed_brokers(profile: &Profile, speakers: &[Identity]) -> Option<BTreeSet<Name>> {
    // Whoever pastes a few lines knows that they are from several hosts.
    if profile.hints.is_paste {
        return None;
    }
    let names = speakers.iter().filter_map(|speaker| speaker.broker).collect();
    [profile.hints.speakers.clone(), names].into_iter().find_map(taking_turns).or_else(|| strangers(speakers))
}

/// A broker gets a new name or a new address, but hardly both at once.
fn strangers(speakers: &[Identity]) -> Option<BTreeSet<Name>> {
    let known: Vec<(Name, Name)> = speakers.iter().filter_map(|speaker| speaker.broker.zip(speaker.address)).collect();
    let are_strangers = known.windows(2).any(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1);
    are_strangers.then(|| known.iter().map(|(name, _)| *name).collect())
}

/// One that is given a new name does not go back to the old.
fn taking_turns(mut speakers: Vec<Name>) -> Option<BTreeSet<Name>> {
    speakers.dedup();
    let distinct: BTreeSet<Name> = speakers.iter().copied().collect();
    (distinct.len() < speakers.len()).then_some(distinct)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renamed_broker_is_one_and_alternating_ones_are_several() {
        let count = |ids: &str| taking_turns(ids.split(' ').map(Name::from).collect()).map(|brokers| brokers.len());
        assert_eq!([count("1 1 2 2"), count("1 2 3 1")], [None, Some(3)]);
    }

    #[test]
    fn another_name_at_another_address_is_another_broker() {
        let boot = |name: &str, address: &str| Identity { broker: Some(name.into()), address: Some(address.into()) };
        let count = |next| strangers(&[boot("a", "192.0.2.1:10911"), next]).map(|brokers| brokers.len());
        let nexts = [boot("b", "192.0.2.1:10911"), boot("a", "192.0.2.2:10911"), boot("b", "192.0.2.2:10911")];
        assert_eq!(nexts.map(count), [None, None, Some(2)]);
    }
}
