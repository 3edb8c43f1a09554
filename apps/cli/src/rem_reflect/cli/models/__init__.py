"""Calling a model, through an agent's CLI or a URL."""
