//! A fact of the host as an event.

use crate::model::{Event, HostFact, HostRecord, Kind, ParsedEvent, Writer};
use crate::text::Excerpt;
use crate::time::Stamp;

/// A line that can be cited.
#[derive(Clone, Default)]
pub struct Cited {
    pub number: u32,
    pub text: Option<Excerpt>,
}

impl Cited {
    pub fn new(number: u32, text: &str) -> Self {
        Self { number, text: Some(Excerpt::new(text)) }
    }

    pub fn event(self, when: Stamp, record: impl Into<HostRecord>) -> ParsedEvent {
        let kind = Kind::Host(Box::new(record.into()));
        Event { when, duration_ms: 0.0, line: self.number, writer: Writer::Anyone, kind, text: self.text }
    }
}

impl From<HostFact> for HostRecord {
    fn from(fact: HostFact) -> Self {
        Self { fact, about: None, lacks_year: false }
    }
}

/// What a reader makes of a text: each event's line, time and fact.
#[cfg(test)]
pub fn read<Reader: crate::read::LineReader + Default>(text: &str) -> Vec<(u32, String, HostFact)> {
    let (mut reader, mut events) = (Reader::default(), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        reader.take(line, number, &mut events);
    }
    let shown = |event: &ParsedEvent| {
        let time = if event.when.has_date() { event.when.at.format("%F %T") } else { String::new() };
        (event.line, time, event.host_record().unwrap().fact)
    };
    events.iter().map(shown).collect()
}
