"""Picks the consumer group's name so that a chosen broker coordinates it."""

OFFSETS_TOPIC = "__consumer_offsets"
OFFSETS_PARTITIONS = 50
NAMES = """billing shipping order-service fulfilment invoicing inventory payments ledger audit-trail notifications
    warehouse pricing loyalty reporting search-indexer fraud-check dispatch settlement returns checkout""".split()


def offsets_partition(group: str) -> int:
    """Kafka takes the absolute value of Java's String.hashCode."""
    code = 0
    for character in group:
        code = (31 * code + ord(character)) % 2**32
    return min(code, 2**32 - code) % OFFSETS_PARTITIONS


def name_within(partitions: set[int]) -> str | None:
    return next((name for name in NAMES if offsets_partition(name) in partitions), None)
