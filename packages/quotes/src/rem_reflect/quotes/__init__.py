"""Checks that a citation is verbatim."""
