//! The settings that may be read from a settings file. Any other may hold a secret.

use super::{kafka, rocketmq};

pub fn setting_keys() -> impl Iterator<Item = &'static str> {
    [rocketmq::KEYS, kafka::KEYS].into_iter().flat_map(str::split_whitespace)
}
