"""Replaying checks over the history: how often each was broken."""
