"""Decides which project a folder belongs to."""
