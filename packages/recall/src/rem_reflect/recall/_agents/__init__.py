"""Each agent's hook contract. A module offers `request(payload)`, `answer(event, text)` and `size(text)`."""

from types import ModuleType

_MODULES = {"claude-code": "claude_code", "codex": "codex"}
AGENTS = ("claude-code", "codex", "cursor", "hermes", "openclaw", "pi", "omp")


def agent_named(given: str) -> str | None:
    name = given.strip().lower()
    name = "claude-code" if name == "claude" else name
    return name if name in AGENTS else None


def contract(agent: str) -> ModuleType:
    return __import__(f"{__name__}.{_MODULES[agent]}", fromlist=["request"])
