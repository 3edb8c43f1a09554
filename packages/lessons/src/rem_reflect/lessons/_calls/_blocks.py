"""Lessons about calls that a rule, a hook or the owner stopped in several sessions."""

import re
from collections.abc import Iterator, Sequence
from posixpath import dirname

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._commands import Words, general
from rem_reflect.lessons._calls._complaints import headline
from rem_reflect.lessons._calls._paths import relative
from rem_reflect.lessons._calls._successes import Successes, hits
from rem_reflect.lessons._calls._support import (
    Occurrence,
    by_sessions,
    cite,
    evidence,
    grouped,
    sessions,
    vote,
    worked,
)
from rem_reflect.lessons._model import Call, Draft, Session, Signature
from rem_reflect.shell import Command, split

_CALLS_AHEAD = 4
_RISKY = (
    "--force",
    "--force-with-lease",
    "-f",
    "-rf",
    "--hard",
    "--no-verify",
    "--amend",
    "-A",
    "--all",
    "-D",
)
_REASONS = {
    "hook": "a hook blocks it",
    "rule": "the permission rules deny it",
    "no-approver": "it needs an approval that unattended sessions cannot get",
    "owner": "the owner has refused it",
}


class Block(Occurrence, frozen=True, gc=False):
    by: str
    tool: str = ""
    """Empty for the shell."""
    program: Words = ()
    option: str = ""
    path: str = ""
    instead: str = ""


def notice_blocks(session: Session, index: int) -> list[Block]:
    """One block for each thing in the call that may have been the reason."""
    call = session.calls[index]
    by = "hook" if call.outcome == "blocked" else call.denier or "owner"
    quote = headline(call.output)
    if not quote:
        return []
    cited = cite(session, call, quote)
    if call.kind == "shell":
        found = split(call.target)
        acting = [each for each in found if not commands.is_look(each)]
        if by != "owner" and not acting:
            acting = [each for each in found if not each.piped and each.words[0] not in ("cd", "echo")]
        acting = [each for each in acting if not commands.is_absolute(each.words[0])]
        # Nothing says which part of a longer line the owner minded.
        if by == "owner" and len(acting) > 1:
            acting = [each for each in acting if _risky(each)]
        return [
            Block(
                *cited, by, "", commands.program(each.words), _risky(each), "", _instead(session, index, each)
            )
            for each in acting[:4]
        ]
    # An owner who refuses an edit, a plan or a question is steering that one task.
    if call.kind in ("read", "edit") and by in ("hook", "rule"):
        path = relative(session, call.cwd, call.target)
        return [Block(*cited, by, call.tool, path=path)] if path and general([path]) == path else []
    return [Block(*cited, by, call.tool)] if call.kind in ("mcp", "fetch") and by != "owner" else []


def _risky(command: Command) -> str:
    return next((option for option in _RISKY if option in command.words), "")


def _instead(session: Session, index: int, blocked: Command) -> str:
    """The command that next did the same job, if the refusal named it. Any other is a way around the block."""
    program = commands.program(blocked.words)
    subjects = commands.operands(blocked.words) | set(program[1:])
    for call in session.calls[index + 1 : index + 1 + _CALLS_AHEAD]:
        for command in _accepted(call):
            other = commands.program(command.words)
            if other == program:
                return general(program) if _risky(blocked) and not _risky(command) else ""
            alike = subjects & (commands.operands(command.words) | set(other[1:])) or program[0] in other
            new_word = next((word for word in other if word not in program), other[-1])
            if alike and re.search(rf"(?<!\w){re.escape(new_word)}(?!\w)", session.calls[index].output):
                return general(other)
    return ""


def _accepted(call: Call) -> list[Command]:
    return split(call.target) if call.kind == "shell" and worked(call) else []


def block_lessons(
    blocks: Sequence[Block], history: Sequence[Successes], last_worked: dict[str, float]
) -> Iterator[Draft]:
    """`last_worked` says when each tool last succeeded, and when each file was last edited."""
    explained: set[object] = set()
    groups = grouped(
        blocks, lambda each: (each.tool, each.program, each.option, dirname(each.path) or each.path)
    )
    for group in sorted(groups.values(), key=sessions, reverse=True):
        if sessions(group) < 2 or explained.issuperset(evidence(group)):
            continue
        lesson = _command_lesson(group, history) if group[0].program else _tool_lesson(group, last_worked)
        if lesson:
            explained.update(lesson.evidence)
            yield lesson


def _command_lesson(group: Sequence[Block], history: Sequence[Successes]) -> Draft | None:
    program, option = group[0].program, group[0].option
    name = general((*program, option) if option else program)
    by = vote(group, lambda each: [each.by])[0] or "owner"
    instead = vote(group, lambda each: [each.instead] if each.instead else [])[0] or ""
    signature = Signature(f"blocked:{name}", "", program, (option or program[-1],), fix=instead)
    first = min(each.evidence.at for each in group)
    allowed = {hit.session for hit in hits(history, signature) if by == "owner" or hit.at > first}
    # What is usually allowed was stopped for its timing or its arguments.
    if 2 * len(allowed) > sessions(group):
        return None
    if allowed:
        signature = Signature(signature.key, "", program, fix=instead)
    if instead == general(program):
        right = f"Run `{instead}` without `{option}`."
    else:
        right = f"Use `{instead}` instead." if instead else "Ask the owner if it is needed."
    advice = f"Do not run `{name}` here: {_REASONS[by]}. {right}"
    # A person may refuse an ordinary command twice only to steer the task at hand.
    is_standing = by in ("hook", "rule") or option
    confidence = by_sessions(sessions(group), 0.0, *((0.7, 0.85) if is_standing else (0.0, 0.55)))
    return Draft("blocked-call", signature, f"running {name}", advice, evidence(group), confidence)


def _tool_lesson(group: Sequence[Block], last_worked: dict[str, float]) -> Draft | None:
    tool, by = group[-1].tool, group[-1].by
    paths = {each.path for each in group}
    path = paths.pop() if len(paths) == 1 else dirname(group[0].path) + "/"
    first = min(each.evidence.at for each in group)
    name = f"{tool} {path}".strip()
    covered = (
        at
        for key, at in last_worked.items()
        if key == (path or tool) or (path.endswith("/") and key.startswith(path))
    )
    if max(covered, default=first) > first:
        return None
    what = f"`{tool}` on `{path}`" if path else f"`{tool}`"
    advice = f"Do not use {what} here: {_REASONS[by]}. Ask the owner if it is needed."
    signature = Signature(f"blocked:{name}", tool, path=path.rstrip("/"))
    confidence = by_sessions(sessions(group), 0.0, *((0.55, 0.7) if by in ("hook", "rule") else (0.0, 0.5)))
    return Draft(
        "blocked-call", signature, f"using {what.replace('`', '')}", advice, evidence(group), confidence
    )
