"""Reads Claude Code's tool calls, their results, and the skills that they load."""

from zlib import crc32

from ..._decoding import arguments, remember, text_of, try_decode
from ..._events import (
    Event,
    SkillLoad,
    ToldKind,
    ToolCall,
    ToolKind,
    ToolResult,
)
from ..._questions import answers, told_in
from . import endings, records, wording
from .prompts import Prompts
from .records import Block, Record
from .state import Memory, Place

_KINDS: dict[str, ToolKind] = {
    "Bash": "shell", "PowerShell": "shell",
    "Read": "read", "NotebookRead": "read",
    "Edit": "edit", "MultiEdit": "edit", "Write": "edit", "NotebookEdit": "edit",
    "Grep": "search", "Glob": "search", "LS": "search",
    "WebFetch": "fetch", "WebSearch": "fetch",
    "Skill": "skill", "SlashCommand": "skill",
    "Task": "agent", "Agent": "agent",
}  # fmt: skip
_ASKING: dict[str, ToldKind] = {"AskUserQuestion": "question", "ExitPlanMode": "plan"}
SKILL_BODY = "Base directory for this skill: "


class Calls:
    def __init__(
        self, memory: Memory, place: Place, events: list[Event], prompts: Prompts, whole: bool
    ) -> None:
        self.memory, self.events = memory, events
        self._place, self._prompts, self._whole = place, prompts, whole

    def call(self, record: Record, block: Block, key: str) -> None:
        kind = _KINDS.get(block.name) or ("mcp" if block.name.startswith("mcp__") else "other")
        target, escalated = "", False
        if kind not in ("mcp", "other") and (given := try_decode(records.TARGET, block.input)):
            target = given.command or given.file_path or given.notebook_path or given.pattern or given.url
            target = target or given.query or given.skill or given.subagent_type or given.path
            escalated = given.unsandboxed in (True, "true")
        if kind == "shell":
            remember(self.memory.awaited, key, "shell", 128)
        elif kind == "skill" and (skill := wording.slash_command("/" + target.removeprefix("/"))):
            remember(self.memory.awaited, key, "/" + skill[:100], 128)
        elif block.name == "AskUserQuestion":
            remember(self.memory.awaited, key, "question", 128)
        inputs = arguments(block.input) if self._whole or kind not in ("shell", "read", "edit") else None
        moved = record.cwd and crc32(record.cwd.encode()) != self.memory.sessions[self._place.session]
        cwd, skill_name = record.cwd if moved else None, record.attribution_skill
        where = (self._place.session, key, self._place.line, self._place.at)
        call = ToolCall(*where, block.name, kind, target, inputs, cwd, skill_name, escalated)
        self.events.append(call)
        if not self._place.subagent:
            self.events += told_in(call, _ASKING)

    def result(self, record: Record, block: Block) -> None:
        key = self.memory.call_keys.answer(block.tool_use_id)
        awaited = self.memory.awaited.pop(key, "")
        where = (self._place.session, key, self._place.line, self._place.at)
        if block.is_error:
            result = ToolResult(*where, *endings.ending(record, text_of(block.content)))
            self.events.append(result)
            if result.denier == "owner" and result.output:
                self._prompts.add(key, result.output, "denial")
            return
        output = text_of(block.content) if awaited == "shell" or self._whole else ""
        self.events.append(ToolResult(*where, "ok", output))
        if awaited == "question":
            self._answers(record, where)
        elif awaited.startswith("/"):
            self.memory.skill = (key, awaited[1:])
            self.events.append(SkillLoad(*where, awaited[1:]))

    def _answers(self, record: Record, where: tuple[str, str, int, float | None]) -> None:
        asked = try_decode(records.ANSWERS, record.tool_use_result)
        if asked is None or self._place.subagent:
            return
        typed = wording.free_answers(asked)
        self.events += answers(where, [text for text in asked.answers.values() if text not in typed], ())
        if typed:
            self._prompts.add(where[1], "\n".join(typed), "denial")

    def skill_body(self, key: str, text: str) -> None:
        folder = text[len(SKILL_BODY) :].partition("\n")[0].strip()
        name = folder.replace("\\", "/").rstrip("/").rpartition("/")[2]
        # The invocation knows the plugin's prefix, which the folder does not show.
        if self.memory.skill and self.memory.skill[1].rpartition(":")[2] == name:
            key, name = self.memory.skill
        self.memory.skill = None
        self.events.append(
            SkillLoad(self._place.session, key, self._place.line, self._place.at, name, folder)
        )
