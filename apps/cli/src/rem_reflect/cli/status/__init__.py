"""The `status` command, and the overview that the bare command prints."""
