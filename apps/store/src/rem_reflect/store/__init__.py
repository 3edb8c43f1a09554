"""The SQLite store: migrations and queries. Import its modules one by one, so that hooks load little."""
