"""Judges answers against the truth of recordings. Needs neither root nor Java."""
