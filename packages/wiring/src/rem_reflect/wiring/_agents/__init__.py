"""What each agent is given."""

from .._model import Agent
from . import claude_code, codex, cursor, hermes, openclaw, pi

AGENTS: dict[str, Agent] = {
    "claude-code": claude_code.AGENT,
    "codex": codex.AGENT,
    "cursor": cursor.AGENT,
    "hermes": hermes.AGENT,
    "openclaw": openclaw.AGENT,
    "pi": pi.AGENT,
    "omp": pi.AGENT,
}
