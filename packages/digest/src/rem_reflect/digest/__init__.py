"""Decides what is kept of each event: redacted, then capped."""
