//! The programs that write logs.

use schemars::JsonSchema;
use serde::Serialize;

/// An index into the cluster's processes.
pub type ProcessId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum System {
    RocketMq,
    Kafka,
}

impl System {
    /// As its makers write it.
    pub fn title(self) -> &'static str {
        match self {
            Self::RocketMq => "RocketMQ",
            Self::Kafka => "Kafka",
        }
    }

    pub fn server(self) -> Writer {
        match self {
            Self::RocketMq => Writer::RocketBroker,
            Self::Kafka => Writer::KafkaServer,
        }
    }

    pub fn client(self) -> Writer {
        match self {
            Self::RocketMq => Writer::RocketClient,
            Self::Kafka => Writer::KafkaClient,
        }
    }
}

/// The kind of program that writes a message. One process can have several: a broker and its collector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writer {
    RocketBroker,
    NameServer,
    RocketController,
    RocketProxy,
    KafkaServer,
    ZooKeeper,
    RocketClient,
    KafkaClient,
    /// Any of them: the rest of the file decides.
    Anyone,
    Collector,
}

impl Writer {
    pub const BROKERS: [Self; 2] = [Self::RocketBroker, Self::KafkaServer];
    pub const CLIENTS: [Self; 2] = [Self::RocketClient, Self::KafkaClient];

    pub fn is_client(self) -> bool {
        Self::CLIENTS.contains(&self)
    }

    pub fn is_server(self) -> bool {
        !self.is_client() && !matches!(self, Self::Anyone | Self::Collector)
    }

    pub fn role(self) -> Role {
        match self {
            Self::RocketBroker => Role::RocketBroker,
            Self::NameServer => Role::NameServer,
            Self::RocketController => Role::RocketController,
            Self::RocketProxy => Role::RocketProxy,
            Self::KafkaServer => Role::KafkaBroker,
            Self::ZooKeeper => Role::ZooKeeper,
            Self::RocketClient => Role::RocketClient,
            Self::KafkaClient => Role::KafkaClient,
            Self::Anyone | Self::Collector => Role::Jvm,
        }
    }

    /// Where several write in one file, or in different zones, the lowest rank speaks for them all.
    pub fn rank(self) -> impl Ord + Send + use<> {
        (self.role().part().rank(), self)
    }
}

/// What a process is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
pub enum Role {
    RocketBroker,
    KafkaBroker,
    /// A KRaft controller that is not also a broker.
    KafkaController,
    NameServer,
    RocketController,
    ZooKeeper,
    RocketProxy,
    RocketClient,
    KafkaClient,
    /// Known only by its GC log.
    Jvm,
}

/// What a process does for its cluster, whichever the system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Broker,
    Coordinator,
    /// It passes the clients' requests on to the brokers.
    Gateway,
    Client,
    Unknown,
}

impl Part {
    /// Of the processes on a host, the lowest rank stands for it.
    pub fn rank(self) -> u8 {
        match self {
            Self::Broker => 0,
            Self::Coordinator => 1,
            Self::Gateway => 2,
            Self::Client => 3,
            Self::Unknown => 4,
        }
    }
}

impl Role {
    pub fn system(self) -> Option<System> {
        match self {
            Self::RocketBroker | Self::NameServer | Self::RocketController | Self::RocketProxy | Self::RocketClient => {
                Some(System::RocketMq)
            }
            Self::KafkaBroker | Self::KafkaController | Self::ZooKeeper | Self::KafkaClient => Some(System::Kafka),
            Self::Jvm => None,
        }
    }

    pub fn part(self) -> Part {
        match self {
            Self::RocketBroker | Self::KafkaBroker => Part::Broker,
            Self::KafkaController | Self::NameServer | Self::RocketController | Self::ZooKeeper => Part::Coordinator,
            Self::RocketProxy => Part::Gateway,
            Self::RocketClient | Self::KafkaClient => Part::Client,
            Self::Jvm => Part::Unknown,
        }
    }

    pub fn is_broker(self) -> bool {
        self.part() == Part::Broker
    }

    pub fn is_client(self) -> bool {
        self.part() == Part::Client
    }

    /// The brokers that a process of this role deals with.
    pub fn broker(self) -> Option<Self> {
        Some(self.system()?.server().role())
    }
}
