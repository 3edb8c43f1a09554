"""Installs our hooks, skills and permissions into each agent, and removes them."""

from .launchers import program_command
from .states import hook_states

__all__ = ["hook_states", "program_command"]
