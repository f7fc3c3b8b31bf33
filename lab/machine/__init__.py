"""The simulated machines. Knows no broker."""
