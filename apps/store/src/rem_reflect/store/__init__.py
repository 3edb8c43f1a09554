"""The SQLite store: migrations and queries."""
