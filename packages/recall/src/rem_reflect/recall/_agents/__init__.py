"""Each agent's hook contract.

A module offers `EVENTS`, `request(payload)`, `answer(event, text)`, `size(text)` and `CAP`, the most that
the agent passes on whole. With a `before-tool` event it adds `refusal(reason)`.
"""

from types import ModuleType

_MODULES = {
    "claude-code": "claude_code",
    "codex": "codex",
    "cursor": "cursor",
    "hermes": "hermes",
    "openclaw": "extension",
    "pi": "extension",
    "omp": "extension",
}
AGENTS = tuple(_MODULES)
FORGETFUL = ("openclaw",)
"""Agents that keep injected text for one turn only."""


def agent_named(given: str) -> str | None:
    name = given.strip().lower()
    name = "claude-code" if name == "claude" else name
    return name if name in AGENTS else None


def contract(agent: str) -> ModuleType:
    return __import__(f"{__name__}.{_MODULES[agent]}", fromlist=["request"])
