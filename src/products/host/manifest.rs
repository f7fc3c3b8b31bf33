//! The manifest that `mqdoctor collect` puts in each host's folder. Each line is the host's time, a word and a value.

use super::record::Cited;
use crate::model::{HostFact, ParsedEvent};
use crate::phrase::{Phrase, phrase};
use crate::read::{Head, LineReader, name};
use crate::time::Stamp;

/// The version follows it.
pub const MANIFEST_HEADING: &str = "mqdoctor-manifest ";
const NEWEST_VERSION: u32 = 1;

pub fn fits(head: &Head<'_>) -> bool {
    head.text.split_once(' ').is_some_and(|(_, rest)| rest.starts_with(MANIFEST_HEADING))
}

#[derive(Default)]
pub struct Manifest {
    is_too_new: bool,
}

impl LineReader for Manifest {
    fn take(&mut self, line: &str, number: u32, events: &mut Vec<ParsedEvent>) {
        let Some((stamp, end)) = Stamp::at_start(line.as_bytes()) else { return };
        let said = line[end..].trim();
        if let Some(version) = said.strip_prefix(MANIFEST_HEADING) {
            self.is_too_new = !version.parse().is_ok_and(|version: u32| version <= NEWEST_VERSION);
        }
        let fact = match said.split_once(' ') {
            _ if self.is_too_new => None,
            Some(("address", address)) => name(address).map(HostFact::Address),
            Some(("clock-ahead-seconds", seconds)) => {
                seconds.parse().ok().map(|seconds| HostFact::ClockAhead { seconds })
            }
            Some(("running", servers)) if servers != "unknown" => {
                let has_a_broker =
                    servers.split(' ').any(|server| matches!(server, "rocketmq-broker" | "rocketmq-proxy" | "kafka"));
                (!has_a_broker).then_some(HostFact::NoBrokerRunning)
            }
            _ => None,
        };
        events.extend(fact.map(|fact| Cited::new(number, said).event(stamp, fact)));
    }

    fn problem(&self) -> Option<Phrase> {
        self.is_too_new.then(|| phrase!("manifest-too-new"))
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::read;
    use super::*;

    const FORMAT_1: &str = "\
2026-03-12T14:05:09+08:00 mqdoctor-manifest 1
2026-03-12T14:05:09+08:00 name mq-1
2026-03-12T14:05:09+08:00 clock-ahead-seconds -45
2026-03-12T14:05:09+08:00 running rocketmq-namesrv
2026-03-12T14:05:09+08:00 address 192.0.2.21
2026-03-12T14:05:09+08:00 file rocketmqlogs/store.log /home/mq/logs/rocketmqlogs/store.log
";

    #[test]
    fn format_1_opens_and_a_later_one_is_not_guessed_at() {
        let facts = Vec::from_iter(read::<Manifest>(FORMAT_1).into_iter().map(|(.., fact)| fact));
        let address = HostFact::Address("192.0.2.21".into());
        assert_eq!(facts, [HostFact::ClockAhead { seconds: -45 }, HostFact::NoBrokerRunning, address]);
        assert_eq!(read::<Manifest>(&FORMAT_1.replace("manifest 1", "manifest 2")), []);
    }
}
