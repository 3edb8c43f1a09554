"""Builds sessions out of tool calls, for tests of the lessons that calls give."""

import json

from msgspec.structs import replace

from rem_reflect.lessons._calls._signals import draft, notice
from rem_reflect.lessons._model import Call, Session

ROOT = "/home/me/shop"


def ran(command, **more):
    return Call(0, 0, "Bash", "shell", command, "ok", **more)


def failed(command, output, **more):
    return Call(0, 0, "Bash", "shell", command, "failed", output=output, **more)


def stopped(command, outcome="blocked", output="Not allowed here", **more):
    return Call(0, 0, "Bash", "shell", command, outcome, output=output, **more)


def opened(path, root=ROOT):
    return Call(0, 0, "Read", "read", f"{root}/{path}", "ok")


def absent(path, root=ROOT):
    return Call(0, 0, "Read", "read", f"{root}/{path}", "failed", output="File does not exist.")


def edited(path):
    return Call(0, 0, "Edit", "edit", f"{ROOT}/{path}", "ok")


def called(tool, error="", **arguments):
    outcome = "failed" if error else "ok"
    return Call(0, 0, tool, "mcp", "", outcome, output=error, arguments=json.dumps(arguments))


def session(number, calls, cwd=ROOT, parent=None):
    placed = tuple(
        replace(call, line=2 * at + 1, result_line=2 * at + 2, at=1000.0 * number + at)
        for at, call in enumerate(calls)
    )
    return Session("claude-code", f"s{number}", f"s{number}.jsonl", cwd, calls=placed, parent=parent)


def drafts(*sessions):
    """The lessons drafted from sessions, each a Session or a list of calls. Asserts that every quote is verbatim."""
    built = [each if isinstance(each, Session) else session(at, each) for at, each in enumerate(sessions)]
    outputs = {(each.name, call.result_line): call.output for each in built for call in each.calls}
    found = draft([notice(each) for each in built])
    for evidence in (evidence for each in found for evidence in each.evidence):
        assert evidence.quote
        assert evidence.quote in outputs[evidence.session, evidence.line]
        assert "[…]" not in evidence.quote
    return found
