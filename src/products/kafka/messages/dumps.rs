//! The settings that brokers and clients print when they start.

use super::keys::allowed;
use crate::model::{Kind, Scope};
use crate::read::{Found, Hit};

/// `KafkaConfig values:` and the like, followed by a line of `key = value` for each setting.
pub fn settings_dump<'a>(hit: &Hit<'a>, scope: Scope) -> Option<Found<'a>> {
    let setting = |line: &str| {
        let (key, value) = line.trim_start().split_once(" = ")?;
        allowed(key, &as_before_lists(key, value))
    };
    let values = hit.continuation().filter_map(setting).collect();
    Some(Kind::Settings { scope, values }.found()?.citing(hit.from_needle.strip_suffix(hit.rest)?))
}

/// From 4.2 these settings are lists, which a dump prints in brackets.
fn as_before_lists(key: &str, value: &str) -> String {
    let is_a_new_list = ["listeners", "advertised.listeners", "log.dirs", "log.dir"].contains(&key);
    match value.strip_prefix('[').and_then(|list| list.strip_suffix(']')).filter(|_| is_a_new_list) {
        Some("") => "null".into(),
        Some(items) => items.replace(", ", ","),
        None => value.into(),
    }
}
