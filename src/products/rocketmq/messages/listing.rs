//! The output of `mqadmin consumerProgress` (ConsumerProgressSubCommand), for one group and for all.

use std::collections::BTreeSet;

use crate::model::{Kind, Lag, System, Writer};
use crate::read::{Found, Hit, Need, Table, message, name};

pub const LISTING_HEADINGS: [&str; 2] = ["#Consumer Offset", "#Diff Total"];

pub static LISTINGS: Table = Table {
    writer: Writer::Anyone,
    need: Need::Identity,
    messages: &[message("#Consumer Offset", of_one_group), message("    #Diff Total", of_all_groups)],
};

/// A row is a topic, a broker, a queue, and the two offsets. Only a row for its retries names the group.
fn of_one_group<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    // `brokerConsumeStats` has other columns.
    if hit.before.contains("#Group") {
        return None;
    }
    let mut lag = Lag { system: System::RocketMq, group: None, topics: BTreeSet::new(), messages: 0 };
    for row in hit.following.lines().take_while(|row| !row.contains(LISTING_HEADINGS[0])) {
        let [topic, _, _, newest, consumed, ..] = row.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        let (Ok(newest), Ok(consumed)) = (newest.parse::<u64>(), consumed.parse::<u64>()) else { continue };
        match topic.strip_prefix("%RETRY%") {
            // The retry topics of POP add the topic's name to the group's.
            Some(group) if lag.group.is_none_or(|known| group.len() < known.len()) => lag.group = name(group),
            Some(_) => {}
            None => lag.topics.extend(name(topic)),
        }
        lag.messages = lag.messages.saturating_add(newest.saturating_sub(consumed));
    }
    let has_rows = lag.group.is_some() || !lag.topics.is_empty();
    Kind::Listing { lags: Box::new([lag]) }.found_if(has_rows)
}

/// A row begins with the group and the number of its members, and ends with its backlog.
fn of_all_groups<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let lag = |row: &str| {
        let [group, members, .., messages] = row.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        members.parse::<u32>().ok()?;
        Some(Lag {
            system: System::RocketMq,
            group: name(group),
            topics: BTreeSet::new(),
            messages: messages.parse().ok()?,
        })
    };
    let lags: Box<[Lag]> = hit.following.lines().filter_map(lag).collect();
    let has_rows = !lags.is_empty();
    Kind::Listing { lags }.found_if(has_rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const EXAMPLES: &str = r"
=> listing
#Topic  #Broker Name  #QID  #Broker Offset  #Consumer Offset  #Diff  #LastTime
orders  broker-a      0     5400            1833              3567   2026-12-26 17:27:02
=> listing
#Group   #Count  #Version  #Type  #Model      #TPS     #Diff Total
billing  1       V4_9_7    PUSH   CLUSTERING  10       28614
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&LISTINGS, EXAMPLES);
    }
}
