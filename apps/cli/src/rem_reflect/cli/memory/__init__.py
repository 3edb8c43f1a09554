"""Memories and slots: writing, searching and nightly capture."""
