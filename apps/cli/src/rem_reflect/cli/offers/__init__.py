"""Proposals that agents offer, and the targets that accepted ones are written to."""
