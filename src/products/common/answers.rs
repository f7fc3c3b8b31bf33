//! What the later stages learn from the events that several products write.

use super::format::Common;
use crate::model::{Event, HIDDEN, Happening, Kind, NameKind, Note, SettingChange, Sign, host_of};
use crate::products::names::Names;
use crate::products::observations::Observations;
use crate::products::product::Product;

impl Product for Common {
    fn note<'a>(&self, event: &'a Event) -> Option<Note<'a>> {
        Some(match event.kind {
            Kind::Started(_) => Note::Started,
            Kind::Stopping => Note::Stopping,
            Kind::SettingChanged { key, old, new } => {
                Note::SettingChanged(SettingChange { key, values: (new != HIDDEN).then_some((old, new)) })
            }
            _ => return None,
        })
    }

    fn happening(&self, event: &Event, _: &Observations<'_>) -> Option<Happening> {
        match self.note(event)? {
            Note::Started => Some(Happening::State("happened-started")),
            Note::SettingChanged(change) => Some(Happening::Setting(change)),
            _ => None,
        }
    }

    fn add_names(&self, event: &Event, names: &mut Names) {
        match &event.kind {
            Kind::ClientError(error) => {
                error.topic_name().into_iter().for_each(|topic| names.add(topic, NameKind::Topic))
            }
            Kind::Rejection(rejection) => {
                rejection.topic.iter().for_each(|topic| names.add(topic, NameKind::Topic));
                rejection
                    .principal
                    .iter()
                    .for_each(|principal| names.add(principal.trim_start_matches("User:"), NameKind::Client));
                rejection.address.iter().for_each(|address| names.add(host_of(*address), NameKind::Host));
            }
            Kind::Group(news) => {
                news.group.iter().for_each(|group| names.add(group, NameKind::Group));
                news.topic.iter().for_each(|topic| names.add(topic, NameKind::Topic));
                match news.sign {
                    Sign::Joined { member, client, .. } => {
                        [member, client].iter().for_each(|name| names.add(name, NameKind::Client))
                    }
                    Sign::Left { member, .. } => names.add(&member, NameKind::Client),
                    Sign::FilterChanged { old, new } => {
                        [old, new].iter().filter(|filter| **filter != "*").for_each(|tag| names.add(tag, NameKind::Tag))
                    }
                    _ => {}
                }
            }
            Kind::CoordinatorUnreachable { address: Some(address) } => names.add_those_in(address),
            _ => {}
        }
    }
}
