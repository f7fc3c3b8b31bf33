//! The products' own names for the ways in which a send fails.

use serde::Serialize;

use crate::phrase::Arg;

macro_rules! error_codes {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum ErrorCode {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl ErrorCode {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

error_codes! {
    TimeoutCleanQueue "TIMEOUT_CLEAN_QUEUE",
    PcBusyCleanQueue "PCBUSY_CLEAN_QUEUE",
    RejectRequest "REJECTREQUEST",
    PcSynchronized "PC_SYNCHRONIZED",
    Overload "OVERLOAD",
    ServiceNotAvailable "SERVICE_NOT_AVAILABLE",
    CreateFileFailed "CREATE_MAPPED_FILE_FAILED",
    FlushDiskTimeout "FLUSH_DISK_TIMEOUT",
    FlushSlaveTimeout "FLUSH_SLAVE_TIMEOUT",
    SlaveNotAvailable "SLAVE_NOT_AVAILABLE",
    Timeout "TIMEOUT",
    SendFailed "SEND_FAILED",
    ConnectFailed "CONNECT_FAILED",
    NotLeaderForPartition "NOT_LEADER_FOR_PARTITION",
    NotLeaderOrFollower "NOT_LEADER_OR_FOLLOWER",
    NetworkException "NETWORK_EXCEPTION",
    RequestTimedOut "REQUEST_TIMED_OUT",
    NotEnoughReplicasAfterAppend "NOT_ENOUGH_REPLICAS_AFTER_APPEND",
    NotEnoughReplicas "NOT_ENOUGH_REPLICAS",
    KafkaStorageError "KAFKA_STORAGE_ERROR",
    // RocketMQ's other codes, and those of its gRPC client.
    NoRouteInfo "NOT_FOUND_TOPIC_EXCEPTION",
    NoNameServer "NO_NAME_SERVER_EXCEPTION",
    TopicNotExist "TOPIC_NOT_EXIST",
    NoPermission "NO_PERMISSION",
    MessageIllegal "MESSAGE_ILLEGAL",
    SystemError "SYSTEM_ERROR",
    FlowControl "FLOW_CONTROL",
    Unauthorized "UNAUTHORIZED",
    Forbidden "FORBIDDEN",
    TopicNotFound "TOPIC_NOT_FOUND",
    MessageBodyTooLarge "MESSAGE_BODY_TOO_LARGE",
    TooManyRequests "TOO_MANY_REQUESTS",
    // Kafka's other errors. A failed TLS handshake has no code, so it goes by its exception.
    UnknownTopicOrPartition "UNKNOWN_TOPIC_OR_PARTITION",
    TopicAuthorizationFailed "TOPIC_AUTHORIZATION_FAILED",
    ClusterAuthorizationFailed "CLUSTER_AUTHORIZATION_FAILED",
    TransactionalIdAuthorizationFailed "TRANSACTIONAL_ID_AUTHORIZATION_FAILED",
    SaslAuthenticationFailed "SASL_AUTHENTICATION_FAILED",
    UnsupportedSaslMechanism "UNSUPPORTED_SASL_MECHANISM",
    IllegalSaslState "ILLEGAL_SASL_STATE",
    SslAuthentication "SslAuthenticationException",
    MessageTooLarge "MESSAGE_TOO_LARGE",
    RecordListTooLarge "RECORD_LIST_TOO_LARGE",
    LeaderNotAvailable "LEADER_NOT_AVAILABLE",
    OutOfOrderSequenceNumber "OUT_OF_ORDER_SEQUENCE_NUMBER",
    UnknownProducerId "UNKNOWN_PRODUCER_ID",
    ProducerFenced "PRODUCER_FENCED",
    InvalidProducerEpoch "INVALID_PRODUCER_EPOCH",
    InvalidRecord "INVALID_RECORD",
    CorruptMessage "CORRUPT_MESSAGE",
    InvalidTopic "INVALID_TOPIC_EXCEPTION",
    Other "OTHER",
}

impl ErrorCode {
    /// The broker turned the request away to protect itself.
    pub fn is_busy(self) -> bool {
        self.is_from_a_long_queue() || self.is_from_a_held_lock()
    }

    pub fn is_from_a_long_queue(self) -> bool {
        matches!(self, Self::TimeoutCleanQueue | Self::Overload)
    }

    /// One put had held the lock for over a second.
    pub fn is_from_a_held_lock(self) -> bool {
        matches!(self, Self::PcBusyCleanQueue | Self::RejectRequest | Self::PcSynchronized)
    }

    /// No reply came, so the broker named may be innocent and the message may have been stored.
    pub fn is_unanswered(self) -> bool {
        matches!(self, Self::Timeout | Self::SendFailed | Self::ConnectFailed | Self::NetworkException)
    }

    /// Neither another broker nor a slow network can be behind it.
    pub fn is_the_brokers_own(self) -> bool {
        use ErrorCode::*;
        self.is_busy()
            || matches!(
                self,
                ServiceNotAvailable | CreateFileFailed | FlushDiskTimeout | ConnectFailed | KafkaStorageError
            )
    }

    pub fn is_not_leader(self) -> bool {
        matches!(self, Self::NotLeaderForPartition | Self::NotLeaderOrFollower)
    }

    /// The message may be in the store although the attempt failed, so sending it again may duplicate it.
    pub fn may_be_stored(self) -> bool {
        (self.is_unanswered() && self != Self::ConnectFailed)
            || matches!(self, Self::RequestTimedOut | Self::NotEnoughReplicasAfterAppend)
            || self.is_unconfirmed()
    }

    /// The master took the message, and answered without the flush or the copy that it should wait for.
    pub fn is_unconfirmed(self) -> bool {
        matches!(self, Self::FlushDiskTimeout | Self::FlushSlaveTimeout | Self::SlaveNotAvailable)
    }
}

impl From<ErrorCode> for Arg {
    fn from(code: ErrorCode) -> Self {
        Self::term(code.name())
    }
}
