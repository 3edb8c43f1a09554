"""The environment that a CLI is started in."""

from collections.abc import Mapping

from ._shapes import Cli

_KEY_ENDINGS = ("_API_KEY", "_API_TOKEN", "_AUTH_TOKEN")
_OTHER_KEYS = ("AWS_BEARER_TOKEN_BEDROCK", "COPILOT_PROVIDER_BEARER_TOKEN", "HF_TOKEN")
# A run may be started from inside an agent's session, which the call is no part of.
_SESSION_VARIABLES = (
    "CLAUDECODE",
    "CLAUDE_CODE_SSE_PORT",
    "CLAUDE_PROJECT_DIR",
    "TERMINAL_CWD",
    "OLDPWD",
    "PWD",
)


def environment(ours: Mapping[str, str], *, use_api_keys: bool) -> dict[str, str]:
    """Our environment without the current session's variables, and without API keys unless allowed.

    A key exported for some project would otherwise be billed instead of the owner's plan.
    """
    kept = {
        name: value
        for name, value in ours.items()
        if name not in _SESSION_VARIABLES and (use_api_keys or not _is_key(name))
    }
    return kept | {"REM_REFLECT_ONESHOT": "1", "NO_COLOR": "1"}


def api_keys(cli: Cli, variables: Mapping[str, str]) -> tuple[str, ...]:
    """The names of the keys among `variables` that this CLI might use."""
    names = sorted(name for name, value in variables.items() if value and _is_key(name))
    return tuple(name for name in names if cli.keys is None or name in cli.keys)


def _is_key(name: str) -> bool:
    return name.upper().endswith(_KEY_ENDINGS) or name in _OTHER_KEYS
