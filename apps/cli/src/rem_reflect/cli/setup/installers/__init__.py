"""Puts our hooks, skill and permission into each agent, and takes them out again."""

from .launchers import program_command
from .states import hook_states

__all__ = ["hook_states", "program_command"]
