"""omp: like pi, but its flags leave MCP servers and AGENTS.md on, and `@path` sends that file."""

import json

from ._output import last_object
from ._pi import read
from ._routes import MODEL_ADDRESSES
from ._shapes import Account, Call, Cli, Command, Outage

_ISOLATION_FLAGS = (
    *("-p", "--no-session", "--no-tools", "--no-extensions", "--no-skills", "--no-rules", "--no-lsp"),
    *("--no-title", "--append-system-prompt", " "),
)
_SOURCES_OF_SETTINGS = (
    *("native", "claude", "codex", "gemini", "cursor", "opencode", "windsurf", "cline", "github", "vscode"),
    *("agents", "agents-md", "claude-md", "claude-plugins", "omp-plugins", "agent-plugins", "mcp-json"),
    "ssh-json",
)


def _build(call: Call) -> Command | Outage:
    # Our list replaces the owner's, and a model provider that they turned off has to stay off.
    already_disabled = last_object(call.probes["disabled"].stdout, "value").get("value")
    if not isinstance(already_disabled, list):
        return Outage("missing", "this version does not tell its disabledProviders; update it", sent=False)
    overlay = {
        "disabledProviders": [*_SOURCES_OF_SETTINGS, *already_disabled],
        "memory": {"backend": "off"},
        "advisor": {"enabled": False},
        "autolearn": {"enabled": False},
    }
    arguments = (
        *(*_ISOLATION_FLAGS, "--config", f"{call.folder}/isolate.yml"),
        *("--system-prompt", f"{call.folder}/system.md"),
        *(("--model", call.model) if call.model else ()),
    )
    return Command(
        arguments, call.prompt, files={"isolate.yml": json.dumps(overlay), "system.md": call.system}
    )


CLI = Cli(
    program="omp",
    build=_build,
    read=read,
    account=lambda call: Account(None, "the provider of its default model"),
    probes={"disabled": ("config", "get", "disabledProviders", "--json")},
    signs="@",
    addresses=MODEL_ADDRESSES,
    by_hand="Start `omp` and type /login or /logout.",
)
