"""Finds the tokens of one run of the CLI, for versions that record them only as totals when they exit."""

from .records import ModelTotals

Counts = dict[str, list[int]]
"""For each model, its `Tokens.counts`."""


def counts_in(metrics: dict[str, ModelTotals]) -> Counts:
    return {model: each.usage.counts for model, each in metrics.items() if each.usage}


def requests_in(metrics: dict[str, ModelTotals]) -> int:
    return sum(each.requests.count for each in metrics.values() if each.requests)


def added(totals: Counts, earlier: Counts) -> Counts:
    """What running totals have gained since `earlier`."""
    gained = dict(totals)
    for model in totals.keys() & earlier.keys():
        gained[model] = [max(now - then, 0) for now, then in zip(totals[model], earlier[model], strict=True)]
    return gained
