"""Turns counts of what agents did into figures and findings."""

from ._calls import Calls, Figures, percent, records_results, records_tokens, tally
from ._drift import Drift, SourceYield, drift
from ._names import blocking_hook, is_skill_used, mcp_parts
from ._references import references

__all__ = [
    "Calls",
    "Drift",
    "Figures",
    "SourceYield",
    "blocking_hook",
    "drift",
    "is_skill_used",
    "mcp_parts",
    "percent",
    "records_results",
    "records_tokens",
    "references",
    "tally",
]
