"""The names of hooks, MCP servers and skills, as transcripts spell them."""

import re
from collections.abc import Set

_SCRIPTS = (".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".ps1")
_LAUNCHERS = frozenset(
    {
        "bash",
        "bun",
        "bunx",
        "deno",
        "env",
        "node",
        "npx",
        "python",
        "python3",
        "run",
        "sh",
        "uv",
        "uvx",
        "zsh",
    }
)
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")


def blocking_hook(message: str) -> str | None:
    """The script or program behind a block. Claude Code writes `[command]: reason`."""
    if not message.startswith("[") or "]" not in message:
        return None
    command = message[1:].partition("]: " if "]: " in message else "]")[0]
    words = [word for word in _WORD.findall(command) if not word.startswith("-") and "=" not in word]
    names = [_last_part(word.replace('"', "").replace("'", "")) for word in words]
    programs = [name for name in names if name and name not in _LAUNCHERS]
    return next((name for name in programs if name.endswith(_SCRIPTS)), programs[0] if programs else None)


def mcp_parts(tool: str) -> tuple[str, str]:
    """The server and the tool in `mcp__<server>__<tool>`. Only the tool's name may hold `__`."""
    server, separator, name = tool.removeprefix("mcp__").partition("__")
    return (server, name) if separator or tool.startswith("mcp__") else ("unknown", tool)


def is_skill_used(name: str, folder: str, used: Set[str]) -> bool:
    """Whether `used` holds the skill's name or folder. Some agents name a skill after its folder."""
    return not used.isdisjoint((name, folder, _last_part(folder)))


def _last_part(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
