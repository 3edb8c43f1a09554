"""What programs may rely on, one line for each thing. A line is only ever added."""

import importlib
import inspect
import json
import re
from pathlib import Path

from rem_reflect import recall
from rem_reflect.host import setting_edits, settings
from support.stories import claude_session

from .reference import commands, is_option
from .stored import fill

ROOT = Path(__file__).parents[2]
SNAPSHOT = ROOT / "fixtures" / "surface.txt"
_DATA = {"looked", "bad_lines", "hooks", "proposals", "counts", "agents", "rows", "project_names", "missing"}
"""Keys that may hold a mapping whose own keys are data."""


def _optional(parameter):
    return "" if parameter.required else " optional"


def of_commands():
    for words, command in commands():
        name = " ".join(["command", *words])
        yield name
        for place, each in enumerate(each for each in command.params if not is_option(each)):
            yield f"{name} <argument {place}>{_optional(each)}"
        for each in filter(is_option, command.params):
            takes = " flag" if each.is_flag else f" value{_optional(each)}"
            yield from (f"{name} {option}{takes}" for option in (*each.opts, *each.secondary_opts))
        if not any(each.required for each in command.params if is_option(each)):
            yield f"{name} needs no option"
    yield from (f"setting {name} {key.shape}" for name, key in setting_edits.keys().items())
    yield from (f"variable {variable} {name}" for name, variable in settings.VARIABLES.items())


def of_packages():
    for path in sorted(ROOT.glob("packages/*/src/rem_reflect/*/*.py")):
        if path.stem == "__init__" or not path.stem.startswith("_"):
            module = importlib.import_module(
                f"rem_reflect.{path.parent.name}.{path.stem}".removesuffix(".__init__")
            )
            for name in getattr(module, "__all__", ()):
                yield f"python {module.__name__.removeprefix('rem_reflect.')}.{name}{_shape(getattr(module, name))}"


def _shape(value):
    """The parameters of a function or record as text, such as " text limit? *now". Empty for other values."""
    if not (
        inspect.isfunction(inspect.unwrap(value))
        or hasattr(value, "__struct_fields__")
        or hasattr(value, "_fields")
    ):
        return ""
    parameters = inspect.signature(value).parameters.values()
    return " " + " ".join(map(_spell_parameter, parameters))


def _spell_parameter(parameter):
    keyword_only = "*" if parameter.kind == parameter.KEYWORD_ONLY else ""
    has_default = "" if parameter.default is parameter.empty else "?"
    return f"{keyword_only}{parameter.name}{has_default}"


def is_kept(line, now):
    """Whether a program written against `line` still works with the lines `now`.

    A function may gain parameters, if they are optional and come last.
    """
    if line in now or f"{line} optional" in now:
        return True
    kind, name, *old = line.split()
    new = next(
        (each.split()[2:] for each in now if kind == "python" and each.split()[:2] == [kind, name]), None
    )
    if new is None:
        return False
    placed = [each.rstrip("?") for each in old if not each.startswith("*")]
    added = [each for each in new if each not in old and each.rstrip("?") not in old]
    return (
        [each.rstrip("?") for each in new[: len(placed)]] == placed
        and all(each in new or f"{each}?" in new for each in old)
        and all(each.endswith("?") for each in added)
    )


def of_json(machine):
    root, lesson, memory = fill(machine)
    # These make a finding that is particular to the project, so that the queue holds one with rows.
    for words in ("No, don't amend commits here.", "I told you not to amend the commit."):
        claude_session(machine.home, root, ["Commit it", ("git commit --amend", 0, ""), words])
    views = ("summary", "tools", "hooks", "skills", "sessions", "tokens", "io", "mcp")
    listings = "run collect verify mine weekly queue lessons receipts status sent config providers report"
    asked = {words: [] for words in (*listings.split(), *(f"stats {view}" for view in views))}
    asked |= dict.fromkeys(("show", "lesson", "tbd", "reject", "accept", "undo"), (lesson,))
    asked |= dict.fromkeys(("memory get", "memory history"), (memory,))
    asked |= {
        "memory recall": ["staging"],
        "memory list": [],
        "memory remember": ["Another."],
        "slot list": [],
    }
    asked |= {"slot get": ["persona"], "queue render": [], "queue answer": ["1 later"], "queue targets": []}
    asked |= {"propose": ["--title", "T", "--text", "New."], "purge": ["--text", "nothing", "--dry-run"]}
    asked |= {"export": [machine.folder / "out.jsonl"], "import": [machine.folder / "out.jsonl"]}
    machine.run("accept", lesson)
    for words, arguments in asked.items():
        printed = machine.json(*words.split(), *arguments, cwd=root, code=None)
        yield from (f"json {words} {path}" for path in _paths(printed, ""))
    machine.run("accept", lesson, "--guard", "--yes")
    yield from _of_hooks(machine, root)


def _of_hooks(machine, root):
    machine.configure("stop_prompt = true")
    transcript = claude_session(machine.home, root, [(f"ls {n}", 0, "") for n in range(15)], name="busy")
    for agent in recall.AGENTS:
        for event in recall.contract(agent).EVENTS:
            session = "busy" if event == "stop" else f"{agent}-{event}"
            payload = {
                "session_id": session,
                "conversation_id": session,
                "cwd": str(root),
                "workspace_roots": [str(root)],
            }
            payload |= {
                "prompt": "run npm test",
                "transcript_path": str(transcript) if agent == "claude-code" else "",
            }
            payload |= {
                "tool_name": "terminal" if agent == "hermes" else "Bash",
                "tool_input": {"command": "npm test"},
            }
            payload |= {
                "error": 'Missing script: "test"',
                "extra": {"is_first_turn": True, "user_message": "hi"},
            }
            answer = machine.hook(event, agent, payload)
            yield f"hook {agent} {event}"
            yield from (f"hook {agent} {event} {path}" for path in _paths(json.loads(answer or "{}"), ""))


def _paths(value, path):
    """Yields the path of every key in a JSON value, such as ".evidence[].line"."""
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, path + "[]")
    elif isinstance(value, dict):
        is_data = re.split(r"\.", path.removesuffix("[]"))[-1] in _DATA and not path.endswith(
            ("proposals[]", "hooks[]")
        )
        for key, each in value.items():
            yield (inner := f"{path}.{'*' if is_data else key}")
            yield from _paths(each, inner)


def current(machine):
    return {line.rstrip() for line in (*of_commands(), *of_packages(), *of_json(machine))}
