//! What any process says of itself and of others.

use super::format::Common;
use super::strangers::locked_out_strangers;
use crate::cluster::{Deployment, Mention, Process, UsualNames};
use crate::model::{Event, Events, Kind, ParsedEvent, Scope};
use crate::time::{Instant, Millis, SECOND, Span};

/// How long before a failed send to look up its broker. A successor can be named in the same whole-second timestamp.
const BEFORE_A_FAILOVER: Millis = 2 * SECOND;

static NAMES: UsualNames = UsualNames {
    programs: &["client", "app", "producer", "consumer"],
    stems: &["app", "application"],
    openings: &[],
    labelled_stems: &["app"],
    log_directory: None,
};

impl Deployment for Common {
    fn names(&self) -> &'static UsualNames {
        &NAMES
    }

    fn is_trouble(&self, event: &ParsedEvent) -> bool {
        matches!(
            event.kind,
            Kind::Stopping
                | Kind::Started(_)
                | Kind::ResourceFailure { .. }
                | Kind::ClientError(_)
                | Kind::Rejection(_)
        )
    }

    fn learn(&self, process: &mut Process, event: &Event) {
        match &event.kind {
            Kind::Settings { scope, values } => {
                if *scope == Scope::Producer {
                    process.producers.push((event.end(), values.clone()));
                }
                for (key, value) in values {
                    process.set(*scope, key.as_str(), *value, event.end());
                }
            }
            Kind::SettingChanged { key, new, .. } => process.set(Scope::Server, key.as_str(), *new, event.end()),
            Kind::Started(identity) | Kind::Identity(identity) => process.take_identity(*identity),
            _ => {}
        }
    }

    /// A process may say who it is only after the period, when it starts again.
    fn identify(&self, process: &mut Process, events: &Events, until: Instant) {
        for event in events.others().within(Span::new(until, Instant::MAX)) {
            if let Kind::Started(identity) | Kind::Identity(identity) = event.kind {
                process.complete_identity(identity);
            }
        }
    }

    fn mentions(&self, processes: &[Process]) -> Vec<Mention> {
        let mut mentions = locked_out_strangers(processes);
        for (id, client) in processes.iter().enumerate() {
            let Some(role) = client.role().broker() else { continue };
            // In a storm, most lines say what the one before did.
            let mut previous = None;
            for event in client.events.send_errors() {
                let Kind::ClientError(error) = &event.kind else { continue };
                let Some(label) = error.broker else { continue };
                let second = event.end().floor(SECOND);
                if previous.replace((label, second)) != Some((label, second)) {
                    let (alias, at) = (error.broker_name, second - BEFORE_A_FAILOVER);
                    mentions.push(Mention { alias, at, failure: Some(second), ..Mention::new(id, role, label) });
                }
            }
        }
        mentions
    }
}
