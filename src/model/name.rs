//! Names from the logs.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::Deref;

use foldhash::quality::FixedState;
use internment::Intern;
use serde::Serialize;

use crate::phrase::Arg;

/// A short string that repeats (a topic, an address, a key), stored once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Name(Intern<String>);

impl Name {
    pub fn as_str(self) -> &'static str {
        self.0.as_ref()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(Intern::from_ref(text))
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl From<Name> for Arg {
    fn from(name: Name) -> Self {
        Self::Name(name.to_string())
    }
}

/// What a client calls itself. Each run of it has another and none is ever shown, so only a hash is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientId(u64);

impl From<&str> for ClientId {
    fn from(id: &str) -> Self {
        Self(FixedState::default().hash_one(id))
    }
}

/// Stands for a value that is not shown.
pub const HIDDEN: &str = "***";

/// `mq-1` from `mq-1:10911`.
pub fn host_of(address: Name) -> &'static str {
    address.as_str().rsplit_once(':').map_or(address.as_str(), |(host, _)| host)
}

/// Tells an address from a broker's name or id.
pub fn is_address(label: Name) -> bool {
    label.contains(':')
}

/// `orders` from `orders-3`.
pub fn topic_of(partition: &str) -> &str {
    let digits = partition.bytes().rev().take_while(u8::is_ascii_digit).count();
    partition[..partition.len() - digits].strip_suffix('-').filter(|_| digits > 0).unwrap_or(partition)
}

/// The ids in a list of Kafka brokers such as `1,2,3`.
pub fn broker_ids(list: Name) -> impl Iterator<Item = &'static str> {
    // A list of patterns is matched byte by byte, which on texts this short is quicker than a search.
    list.as_str().split([',']).filter(|id| !id.is_empty())
}

/// What a name is the name of. `--redact` numbers its stand-ins by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum NameKind {
    Host,
    Address,
    Cluster,
    Broker,
    Client,
    Topic,
    Group,
    Tag,
    Path,
    File,
}
