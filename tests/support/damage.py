"""Damages one part of a JSON value, for property tests of the readers."""

from hypothesis import strategies as st


def damaged(data, value, anything):
    """The value with one of its parts, at any depth, replaced by one drawn from `anything`."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 7)) == 7:
        return data.draw(anything)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    value[key] = damaged(data, value[key], anything)
    return value
