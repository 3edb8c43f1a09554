"""Accepting, rejecting and undoing proposals, and the review screen."""
