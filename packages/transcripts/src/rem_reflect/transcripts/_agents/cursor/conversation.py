"""Turns a Cursor conversation into events, whichever form it was saved in.

- The file holds no ids, so its name must: `[<slug>/]<id>` or `<slug>/<parent id>/subagents/<id>`.
- A fork copies its parent's history, so a key is a hash of everything said so far. Two conversations can
  open with the same words; until a timestamp or some prose tells them apart, the key names the session too.
- A user turn's timestamp is the only clock, and stands for everything up to the next one.
- No result and no usage is recorded, so none is produced.
"""

import re
from hashlib import blake2b

from msgspec import Struct
from msgspec.json import Decoder, encode

from ..._decoding import try_decode
from ..._events import Event, Prompt, Reply, SessionInfo, SkillLoad, ToldKind, ToolCall, ToolKind
from ..._questions import told_in
from . import wording

_KINDS: dict[str, ToolKind] = {
    "Shell": "shell", "Bash": "shell", "run_terminal_cmd": "shell",
    "Read": "read", "ReadFile": "read", "read_file": "read",
    "Write": "edit", "StrReplace": "edit", "Edit": "edit", "MultiEdit": "edit", "Delete": "edit",
    "ApplyPatch": "edit", "EditNotebook": "edit", "edit_file": "edit", "search_replace": "edit",
    "Grep": "search", "rg": "search", "Glob": "search", "LS": "search", "SemanticSearch": "search",
    "WebFetch": "fetch", "WebSearch": "fetch",
    "Task": "agent", "Subagent": "agent", "Agent": "agent",
}  # fmt: skip
_ASKING: dict[str, ToldKind] = {"AskQuestion": "question", "CreatePlan": "plan"}
_TARGETS = (
    "command", "pattern", "glob_pattern", "url", "search_term", "query", "path", "file_path", "target_file",
    "target_notebook", "subagent_type",
)  # fmt: skip
_FOLDER_ARGUMENTS = ("working_directory", "path", "target_directory")
_PATCHED = re.compile(r"(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)")
_DISTINCT_PROSE = 200
"""Characters of prose that two conversations do not share by chance."""


class _Memory(Struct, omit_defaults=True):
    described: bool = False
    placed: bool = False
    history: str = ""
    prose: int = 0
    at: float | None = None


_MEMORY = Decoder(_Memory)


class Conversation:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        *folders, self._session = name.split("/")
        self._slug = folders[0] if folders else ""
        self._parent = folders[-2] if len(folders) > 1 and folders[-1] == "subagents" else None
        self._whole = whole

    def user(self, text: str, line: int) -> None:
        self.memory.at = wording.sent_at(text) or self.memory.at
        words = wording.owner_words(text)
        where = self._add_to_history(f"user {self.memory.at} {words}".encode(), line)
        if words and self._parent is None:
            self.events.append(Prompt(*where, words))

    def assistant(self, text: str, line: int) -> None:
        if text := wording.prose(text):
            self.memory.prose = min(self.memory.prose + len(text), _DISTINCT_PROSE)
            where = self._add_to_history(text.encode(), line)
            self.events.append(Reply(*where, text))

    def call(self, tool: str, given: dict[str, object], line: int) -> None:
        where = self._add_to_history(encode((tool, given)), line)
        texts = {name: value for name, value in given.items() if isinstance(value, str) and value}
        kind = _KINDS.get(tool, "other")
        if tool == "CallMcpTool" and "server" in texts and "toolName" in texts:
            tool = f"mcp__{texts['server']}__{texts['toolName']}"
        if tool.startswith("mcp_"):
            kind = "mcp"
        target = "" if kind in ("mcp", "other") else next((texts[n] for n in _TARGETS if n in texts), "")
        if kind == "edit" and not target and (patched := _PATCHED.search(texts.get("patch", ""))):
            target = patched[1].strip()
        if not self.memory.placed:
            named = wording.paths_in(target) if kind == "shell" else [target]
            self._find_workspace([*(texts[name] for name in _FOLDER_ARGUMENTS if name in texts), *named])
        inputs = given if self._whole or kind not in ("shell", "read", "edit") else None
        call = ToolCall(*where, tool, kind, target, inputs, texts.get("working_directory"))
        self.events.append(call)
        if self._parent is None:
            self.events += told_in(call, _ASKING)
        if kind == "read" and target.endswith(("/SKILL.md", "\\SKILL.md")):
            folder = target[: -len("/SKILL.md")]
            self.events.append(SkillLoad(*where, folder.replace("\\", "/").rpartition("/")[2], folder))

    def _find_workspace(self, paths: list[str]) -> None:
        if cwd := next(filter(None, (wording.workspace(path, self._slug) for path in paths)), None):
            self.memory.placed = True
            self._describe(cwd)

    def _describe(self, cwd: str | None) -> None:
        subagent = self._parent is not None
        self.events.append(SessionInfo(self._session, cwd, subagent=subagent, parent=self._parent))

    def _add_to_history(self, said: bytes, line: int) -> tuple[str, str, int, float | None]:
        """Adds to the running hash, and returns the session, key, line and time of what was added."""
        memory = self.memory
        if not memory.described:
            memory.described = True
            self._describe(None)
        memory.history = blake2b(memory.history.encode() + said, digest_size=12).hexdigest()
        distinct = memory.at is not None or memory.prose >= _DISTINCT_PROSE
        key = memory.history if distinct else f"{self._session}:{memory.history}"
        return self._session, key, line, memory.at
