"""Reads new transcript records into the store."""
