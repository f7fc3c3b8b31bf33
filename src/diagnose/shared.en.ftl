shared-stalls =
    It stalled at the same times as { $others }. That points to something that they share, such as storage or a
    hypervisor.
shared-check-storage =
    Find what storage { $hosts } share (an array, a network volume, a hypervisor's disk), and read its latency and
    events for these times. Moving writes between them will not help.
    .cost = none
shared-check-hypervisor =
    Find what machine or hypervisor { $hosts } share, and read its load, snapshots and migrations for these times.
    Moving writes between them will not help.
    .cost = none
shared-separate = Put the brokers on storage and machines that do not fail together.
    .cost = more hardware
