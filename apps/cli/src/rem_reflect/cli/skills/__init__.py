"""Edits to installed skills: proposing, applying and undoing them."""
