"""Searching the stored history."""
