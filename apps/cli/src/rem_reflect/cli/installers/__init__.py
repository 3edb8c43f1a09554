"""Puts our hooks, skill and permission into each agent, and takes them out again."""
