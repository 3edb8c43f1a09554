"""The home folder, the store and Sno's profile, which environment variables can move."""

import os

INTENTS = "intents"
"""The folder in the store for what verdicts are about to write."""


def home() -> str:
    return os.path.expanduser("~")


def from_environment(variable: str) -> str | None:
    value = os.environ.get(variable)
    return os.path.abspath(os.path.expanduser(value)) if value else None


def store() -> str:
    return from_environment("REM_REFLECT_STORE") or os.path.join(home(), ".sno", "experience")


def sno_profile() -> str:
    return from_environment("SNO_PROFILE_DIR") or os.path.join(home(), ".sno")
