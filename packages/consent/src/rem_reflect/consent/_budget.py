"""The one daily budget of calls and tokens."""

from msgspec import Struct


class Spending(Struct, frozen=True):
    calls: int = 0
    tokens: int = 0


# Room for the provider's own preamble and for the answer.
_OVERHEAD_TOKENS = 2000


def estimate_tokens(text: str) -> int:
    """On the high side, since it is what a call reserves: a token for every three bytes."""
    return len(text.encode(errors="replace")) // 3 + _OVERHEAD_TOKENS


def overspend(spent: Spending, limit: Spending, tokens: int) -> str | None:
    """Why one more call of so many tokens does not fit."""
    if spent.calls >= limit.calls:
        return f"Today's budget of {limit.calls:,} calls is spent (`daily_calls`)."
    if spent.tokens + tokens > limit.tokens:
        return f"Today's budget of {limit.tokens:,} tokens has no room for it (`daily_tokens`)."
    return None
