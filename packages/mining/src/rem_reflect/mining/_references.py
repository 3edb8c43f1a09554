"""What a tool call refers to: a file, an agent's memory file, a URL, a skill or an MCP resource."""

import posixpath
import re

import msgspec

# A project's own `src/memory/` is not an agent's memory.
_MEMORY = re.compile(
    r"/projects/[^/]+/memory/[^/]+$|/MEMORY\.md$"
    r"|/\.(?:codex|hermes|omp|openclaw)/(?:[^/]+/){0,3}memor(?:y|ies)/"
)
_SHELL_WORD = re.compile(r"[^\s;|&<>()='`]+")
_HOME = re.compile(r"(?:~|\$HOME|\$\{HOME\})(?=/)")
_ABSOLUTE = re.compile(r"[/$~]|[A-Za-z][\w+.-]*:/")


class _Address(msgspec.Struct):
    url: str = ""
    uri: str = ""


def references(kind: str, target: str, arguments: str, cwd: str, home: str) -> list[tuple[str, str]]:
    """(kind, reference) pairs. Of the paths in a shell command, only memory files count."""
    if kind == "shell":
        words = _SHELL_WORD.findall(target.replace('"', ""))
        paths = {_absolute(word, cwd, home) for word in words if word.endswith(".md") and "*" not in word}
        return [("memory", path) for path in sorted(paths) if _is_memory(path)]
    if kind == "skill" and target:
        return [("skill", target)]
    if kind in ("read", "edit", "fetch") and target.startswith(("http://", "https://")):
        return [("url", target)]
    if kind in ("read", "edit"):
        paths = {_absolute(line, cwd, home) for line in target.splitlines() if line}
        return [("memory" if _is_memory(path) else "file", path) for path in sorted(paths)]
    try:
        address = msgspec.json.decode(arguments, type=_Address)
    except msgspec.DecodeError:
        return []
    if address.url:
        return [("url", address.url)]
    return [("mcp_resource", address.uri)] if address.uri else []


def _is_memory(path: str) -> bool:
    return path.endswith(".md") and _MEMORY.search("/" + path.replace("\\", "/")) is not None


def _absolute(path: str, cwd: str, home: str) -> str:
    if found := _HOME.match(path):
        return home + path[found.end() :]
    if not cwd or _ABSOLUTE.match(path.replace("\\", "/")):
        return path
    return posixpath.normpath(posixpath.join(cwd, path))
