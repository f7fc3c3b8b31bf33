//! The events that several products write, and the application's own log.

use crate::model::{Kind, ParsedEvent, Sign, Writer};
use crate::phrase::phrase;
use crate::read::{Format, Keep, Likeness, LogKind, Table};

pub struct Common;

static APPLICATION_LOG: LogKind = LogKind {
    id: "application",
    writers: &Writer::CLIENTS,
    is_an_applications: true,
    checked_for: Some(|| phrase!("checked-application-log")),
    ..LogKind::PLAIN
};

/// Only its notices are known, and they do not say which program wrote it.
static OTHER_LOG: LogKind = LogKind { id: "other", writers: &[Writer::Anyone], ..LogKind::PLAIN };

static LOGS: [&LogKind; 2] = [&APPLICATION_LOG, &OTHER_LOG];

impl Format for Common {
    fn logs(&self) -> &'static [&'static LogKind] {
        &LOGS
    }

    fn tables(&self) -> &'static [&'static Table] {
        &[]
    }

    fn keeping(&self, event: &ParsedEvent) -> Option<Keep> {
        let likeness = Likeness::of(event);
        Some(match &event.kind {
            Kind::ClientError(error) => likeness.of_variety(error.error as u8).about(error.broker).first_only(),
            Kind::ResourceFailure { resource } => likeness.of_variety(*resource as u8).first_only(),
            Kind::Rejection(rejection) => likeness.of_variety(rejection.reason as u8).first_only(),
            Kind::Group(news) if matches!(news.sign, Sign::OffsetReset { .. } | Sign::FilterChanged { .. }) => {
                Keep::Whole
            }
            Kind::Group(news) => likeness.of_sign(&news.sign).about(news.group).first_only(),
            Kind::Alive => Keep::WithoutText,
            Kind::Peer(_) | Kind::Identity(_) | Kind::CoordinatorReached { .. } => Keep::Once,
            _ => return None,
        })
    }

    fn is_logged_by_any_role(&self, event: &ParsedEvent) -> bool {
        event.writer == Writer::Anyone || matches!(event.kind, Kind::ClockReading { .. })
    }
}
