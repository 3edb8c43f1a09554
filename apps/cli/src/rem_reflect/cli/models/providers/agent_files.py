"""The agents' own files that a call's command line depends on. They are only read."""

from collections.abc import Callable
from pathlib import Path

from rem_reflect import oneshots
from rem_reflect.host.agents import codex, openclaw, pi
from rem_reflect.host.sources import Home

_CONFIGS: dict[str, Callable[[Home], Path]] = {
    "codex": lambda home: codex.root(home) / "config.toml",
    "cursor": lambda home: (home.override("CURSOR_CONFIG_DIR") or home.path / ".cursor") / "cli-config.json",
    "pi": lambda home: pi.root(home) / "settings.json",
    "openclaw": lambda home: home.override("OPENCLAW_CONFIG_PATH") or openclaw.root(home) / "openclaw.json",
}


def config(home: Home, agent: str) -> tuple[str, str]:
    """Its path and its text. One that cannot be read raises, since it may name another provider."""
    if agent not in _CONFIGS:
        return "", ""
    path = _CONFIGS[agent](home).resolve()
    return str(path), path.read_text("utf-8-sig", errors="replace") if path.exists() else ""


def interpreter(hermes: str) -> str | None:
    with open(hermes, encoding="utf-8", errors="replace") as script:
        return oneshots.hermes_interpreter(script.read(8192))
