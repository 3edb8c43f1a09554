"""The agents that can be run for real."""

from .claude_code import ClaudeCode
from .codex import Codex
from .copilot import Copilot
from .gemini import Gemini
from .hermes import Hermes
from .omp import Omp
from .openclaw import OpenClaw
from .opencode import OpenCode
from .pi import Pi

DRIVERS = {
    driver.name: driver
    for driver in (ClaudeCode, Codex, Pi, Gemini, Hermes, Omp, OpenClaw, Copilot, OpenCode)
}
