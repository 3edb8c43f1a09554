"""Backups, retention and `purge`."""
