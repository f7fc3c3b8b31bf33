//! The output of `kafka-consumer-groups --describe` (ConsumerGroupCommand). Its columns differ between versions.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Kind, Lag, Name, System, Writer};
use crate::read::{Found, Hit, Need, Table, message, name};

pub const LISTING_HEADING: &str = "CURRENT-OFFSET ";

pub static LISTINGS: Table =
    Table { writer: Writer::Anyone, need: Need::Identity, messages: &[message(LISTING_HEADING, described)] };

/// A partition without a committed offset has `-` for its lag.
fn described<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let column = |title| hit.line.split_whitespace().position(|own| own == title);
    let (group, topic, lag) = (column("GROUP"), column("TOPIC")?, column("LAG")?);
    let mut lags: BTreeMap<Option<Name>, Lag> = BTreeMap::new();
    for row in hit.following.lines().take_while(|row| !row.contains(LISTING_HEADING)) {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let Some(Ok(messages)) = cells.get(lag).map(|cell| cell.parse::<u64>()) else { continue };
        let cell = |column: usize| name(cells.get(column)?);
        let group = group.and_then(cell);
        let sum =
            lags.entry(group).or_insert(Lag { system: System::Kafka, group, topics: BTreeSet::new(), messages: 0 });
        sum.topics.extend(cell(topic));
        sum.messages = sum.messages.saturating_add(messages);
    }
    let has_rows = !lags.is_empty();
    Kind::Listing { lags: lags.into_values().collect() }.found_if(has_rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const EXAMPLES: &str = r"
=> listing
GROUP    TOPIC   PARTITION  CURRENT-OFFSET  LOG-END-OFFSET  LAG  CONSUMER-ID  HOST  CLIENT-ID
billing  orders  0          100             500             400  -            -     -
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&LISTINGS, EXAMPLES);
    }
}
