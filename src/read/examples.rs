//! Holds each row of a table of messages to an example.

use super::hit::Table;
use super::searcher::Searcher;
use crate::model::ParsedEvent;

/// `examples` has one for each row, in order: a line such as `=> slow-flush 612 ms`, and the record that gives that.
pub fn assert_examples(table: &'static Table, examples: &str) {
    let examples: Vec<(&str, &str)> =
        examples.split("\n=> ").skip(1).filter_map(|each| each.split_once('\n')).collect();
    assert_eq!(examples.len(), table.messages.len(), "each message needs one example");
    for (message, (wanted, record)) in table.messages.iter().zip(examples) {
        let events = Searcher::new([(table.writer, message)], &[]).events_in(record);
        assert_eq!(events.first().map(described).as_deref(), Some(wanted), "{}", message.needle);
    }
}

fn described(event: &ParsedEvent) -> String {
    let fields = serde_json::to_value(&event.kind).unwrap();
    let kind = fields["kind"].as_str().unwrap();
    if event.duration_ms > 0.0 { format!("{kind} {} ms", event.duration_ms) } else { kind.into() }
}
