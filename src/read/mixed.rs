//! A file into which several brokers wrote with no label. Read as one broker's, each start would be a crash.

use std::collections::BTreeSet;

use super::digest::Digest;
use super::format::Formats;
use crate::model::{Identity, Name, Shelf, host_of};
use crate::time::{Millis, SECOND};

/// To stop a container, make it again and boot it takes longer than this.
const SIDE_BY_SIDE: Millis = 20 * SECOND;

/// The brokers that speak in a file, if it cannot be one store that was given a new name.
pub fn mixed_brokers(formats: Formats<'_>, digest: &Digest) -> Option<BTreeSet<Name>> {
    // Whoever pastes a few lines knows that they are from several hosts.
    let hints = &digest.profile.as_ref().filter(|profile| !profile.hints.is_paste && digest.speaker.is_none())?.hints;
    let rare = digest.events.iter().filter(|event| event.shelf() == Shelf::Others);
    let speakers = Vec::from_iter(
        rare.filter_map(|event| Some((formats.iter().find_map(|format| format.speaker(event))?, event.when.at.0))),
    );
    let names = speakers.iter().filter_map(|(speaker, _)| speaker.broker).collect();
    [hints.speakers.clone(), names].into_iter().find_map(taking_turns).or_else(|| running_together(&speakers))
}

/// One that is given a new name does not go back to the old.
fn taking_turns(mut speakers: Vec<Name>) -> Option<BTreeSet<Name>> {
    speakers.dedup();
    let distinct: BTreeSet<Name> = speakers.iter().copied().collect();
    (distinct.len() < speakers.len()).then_some(distinct)
}

/// A container that is made again boots under another name at another address, but only once the old one is silent.
fn running_together(speakers: &[(Identity, Millis)]) -> Option<BTreeSet<Name>> {
    let boot =
        |(place, (speaker, at)): (usize, &(Identity, Millis))| Some((place, speaker.broker?, speaker.address?, *at));
    let boots = Vec::from_iter(speakers.iter().enumerate().filter_map(boot));
    let overlap = |&[(_, old_name, old_address, old_at), (place, name, address, at)]: &[_; 2]| {
        let mut until_the_next_boot = speakers[place + 1..].iter().take_while(|(later, _)| later.broker.is_none());
        let is_the_old_one = |later: Name| host_of(later) == host_of(old_address) && host_of(later) != host_of(address);
        let old_one_goes_on = until_the_next_boot.any(|(later, _)| later.address.is_some_and(is_the_old_one));
        old_name != name && old_address != address && (at - old_at < SIDE_BY_SIDE || old_one_goes_on)
    };
    boots.array_windows().any(overlap).then(|| boots.iter().map(|(_, name, ..)| *name).collect())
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
    fn a_new_name_and_address_are_another_brokers_only_while_the_old_one_runs() {
        let says = |name: Option<&str>, address: &str, at| {
            (Identity { broker: name.map(Into::into), address: Some(address.into()) }, at)
        };
        let (old, new) = (says(Some("a"), "192.0.2.1:10911", 0), |at| says(Some("b"), "192.0.2.2:10911", at));
        assert_eq!(running_together(&[old, new(90_000)]), None);
        assert!(running_together(&[old, new(2000)]).is_some());
        assert!(running_together(&[old, new(90_000), says(None, "192.0.2.1:10909", 95_000)]).is_some());
    }
}
