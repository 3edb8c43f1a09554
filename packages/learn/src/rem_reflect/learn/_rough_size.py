"""The size of a dossier, guessed from a count, for an offer that must not take the time to build one."""

ENOUGH_NEW = 20
"""How many new entries make a project worth a call that the owner did not ask for by name."""

_PROMPT_TOKENS = 1500
# An entry is shown in full while the history is small, and cut shorter as the history grows.
_TOKENS_IN_FULL, _TOKENS_WHEN_CUT, _TOKENS_BEFORE_CUTTING = 130, 45, 24_000


def rough_tokens(events: int) -> int:
    """The tokens that so many messages and failed calls take, to the nearest thousand."""
    history = max(events * _TOKENS_WHEN_CUT, min(events * _TOKENS_IN_FULL, _TOKENS_BEFORE_CUTTING))
    return round(_PROMPT_TOKENS + history, -3)
