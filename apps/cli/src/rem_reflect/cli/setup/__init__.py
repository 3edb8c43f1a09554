"""Installing the hooks and the daily run, and changing settings."""
