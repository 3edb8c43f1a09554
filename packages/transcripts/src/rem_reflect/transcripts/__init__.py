"""Turns coding agents' transcripts into typed events, resumably and without I/O."""
