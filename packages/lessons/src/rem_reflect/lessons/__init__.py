"""Drafts lessons from sessions and merges them with those already known."""
