"""The `run` command: collect, draft, ask models if allowed, and report."""
