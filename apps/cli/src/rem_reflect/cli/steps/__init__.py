"""The steps of a run, and of a verdict: each reads, has a package decide, and writes."""
