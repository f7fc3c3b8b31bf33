"""A RocketMQ cluster under load."""
