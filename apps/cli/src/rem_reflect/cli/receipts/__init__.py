"""Measuring whether an accepted lesson stopped its mistake."""
