"""The one daily budget of calls and tokens."""

from typing import Literal

from msgspec import Struct


class Spending(Struct, frozen=True):
    calls: int = 0
    tokens: int = 0


# Room for the provider's own preamble and for the answer.
_OVERHEAD_TOKENS = 2000


def estimate_tokens(text: str) -> int:
    """How many tokens to reserve for a call: one for every three bytes, which errs on the high side."""
    return len(text.encode(errors="replace")) // 3 + _OVERHEAD_TOKENS


def exceeded_limit(
    spent: Spending, limit: Spending, planned: Spending
) -> Literal["daily_calls", "daily_tokens"] | None:
    """The setting that the planned calls would exceed, or None if they all fit.

    Work that takes several calls asks first, since a job that is cut off halfway is paid for twice.
    """
    if not planned.calls:
        return None
    if spent.calls + planned.calls > limit.calls:
        return "daily_calls"
    if spent.tokens + planned.tokens > limit.tokens:
        return "daily_tokens"
    return None


def overspend(spent: Spending, limit: Spending, tokens: int) -> str | None:
    """Why one more call of so many tokens does not fit the budget, or None if it does."""
    exceeded = exceeded_limit(spent, limit, Spending(calls=1, tokens=tokens))
    if exceeded == "daily_calls":
        return f"Today's budget of {limit.calls:,} calls is spent (`daily_calls`)."
    if exceeded == "daily_tokens":
        return f"Today's budget of {limit.tokens:,} tokens has no room for it (`daily_tokens`)."
    return None
