//! The settings that are kept from a dump. None of them can hold a secret.

use std::sync::LazyLock;

use crate::model::Name;
use crate::read::AllowList;

pub const KEYS: &str = "
    namesrvAddr brokerClusterName brokerName brokerId brokerIP1 listenPort rocketmqHome storePathRootDir storePathCommitLog
    brokerRole flushDiskType enableDLegerCommitLog enableControllerMode enableSlaveActingMaster brokerPermission
    brokerFastFailureEnable waitTimeMillsInSendQueue waitTimeMillsInPullQueue osPageCacheBusyTimeOutMills
    sendMessageThreadPoolNums pullMessageThreadPoolNums sendThreadPoolQueueCapacity useReentrantLockWhenPutMessage
    asyncSendEnable transientStorePoolEnable transientStorePoolSize fastFailIfNoBufferInStorePool
    warmMapedFileEnable mappedFileSizeCommitLog mapedFileSizeCommitLog maxMessageSize
    flushIntervalCommitLog flushCommitLogLeastPages flushCommitLogThoroughInterval flushCommitLogTimed
    flushIntervalConsumeQueue commitIntervalCommitLog syncFlushTimeout slaveTimeout inSyncReplicas minInSyncReplicas
    totalReplicas allAckInSyncStateSet haSlaveFallbehindMax haHousekeepingInterval haTransferBatchSize
    slaveReadEnable accessMessageInMemoryMaxRatio transferMsgByHeap coldDataFlowControlEnable
    disableConsumeIfConsumerReadSlowly fileReservedTime deleteWhen deleteCommitLogFilesInterval
    diskMaxUsedSpaceRatio diskSpaceCleanForciblyRatio diskSpaceWarningLevelRatio cleanFileForciblyEnable
    messageIndexEnable autoCreateTopicEnable traceTopicEnable timerWheelEnable aclEnable useEpollNativeSelector
    serverWorkerThreads serverSelectorThreads";

pub fn allowed(key: &str, value: &str) -> Option<(Name, Name)> {
    static ALLOWED: LazyLock<AllowList> = LazyLock::new(|| AllowList::of(KEYS));
    ALLOWED.setting(key, value)
}
