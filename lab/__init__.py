"""Records real brokers under known faults, and scores mqdoctor on the recordings. See docs/lab.md."""
