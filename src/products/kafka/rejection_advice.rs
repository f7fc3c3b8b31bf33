//! For a client that is turned away: the one command that confirms why, and the remedy.

use super::commands::{Tool, client_address, is_older_than};
use crate::model::{Action, Name, Reason, Rejection, Scope};
use crate::phrase::phrase;
use crate::products::common::word;
use crate::products::patient::Patient;

pub fn for_rejection(rejection: Rejection, patient: &Patient<'_>) -> Vec<Action> {
    let word = |name: Option<Name>, stand_in| word(name.as_deref(), stand_in);
    let its_own = || {
        let servers = patient.process.setting(Scope::Producer, "bootstrap.servers", patient.trouble.start)?;
        servers.trim_matches(['[', ']']).split(',').next()
    };
    let server = word(client_address(patient.cluster()).or_else(its_own).map(Name::from), "BROKER:9092");
    let (topic, address) = (word(rejection.topic, "TOPIC"), word(rejection.address, "BROKER:PORT"));
    let call = |tool: Tool| tool.call(patient.cluster(), its_own());
    let topics = call(Tool::Topics);
    vec![match rejection.reason {
        Reason::UnknownTopic => Action::now(phrase!("kafka-describe-topic", topics, topic)),
        Reason::WrongCredentials => Action::now(phrase!("kafka-try-login", address)),
        Reason::NoPermission => Action::now(phrase!("kafka-list-acls", acls = call(Tool::Acls), topic)),
        Reason::TlsHandshake | Reason::WrongProtocol | Reason::ClosedAtOnce => {
            Action::now(phrase!("kafka-match-listener", address))
        }
        Reason::NoEntry => Action::now(phrase!("kafka-check-bootstrap", address)),
        Reason::WrongAdvertisement => Action::now(phrase!("kafka-check-advertised", server)),
        Reason::OverClientLimit | Reason::OverBrokerLimit => {
            let lists_defaults = !is_older_than(patient.cluster(), (2, 5));
            Action::now(phrase!("kafka-check-size", configs = call(Tool::TopicSettings), lists_defaults, topic))
        }
        Reason::Throttled | Reason::UnderQuota => {
            Action::now(phrase!("kafka-list-quotas", configs = call(Tool::Quotas)))
        }
        Reason::TooFewReplicas => Action::now(phrase!("kafka-count-replicas", topics, topic)),
        Reason::NoRoute | Reason::Expired | Reason::OwnMistake => return Vec::new(),
    }]
}
