//! Names from the logs.

/// A short string that repeats (a topic, an address, a key), stored once.
pub type Name = ustr::Ustr;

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
