"""A Kafka cluster under load."""
