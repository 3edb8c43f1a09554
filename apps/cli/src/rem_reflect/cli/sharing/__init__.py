"""Lessons that a team shares through AGENTS.md."""
