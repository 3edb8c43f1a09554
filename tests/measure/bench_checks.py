"""The before-tool hook with many checks, late in a long session."""

import json
from itertools import count

from rem_reflect import checks
from rem_reflect.host.check_state import CheckState
from rem_reflect.proposals import LessonDetail
from support.accepted import add_lessons
from support.machine import Machine

from .timing import Contender, race

CALLS, ROUNDS, TARGET = 2000, 40, 3
_FORMS = (
    "never run `git push origin release{n}`",
    "never edit `dist{n}/**`",
    "run `gh pr create` with `--label=team{n}`",
    "run `make check{n}` before `git commit` if `src/part{n}/**` changed",
    "run `make format{n}` before finishing if `**/*.rs` changed",
)
SENTENCES = [form.format(n=n) for n in range(10) for form in _FORMS]


def long_session(root):
    """The notes that the hooks leave for a session in which every second call is an edit."""
    parsed = [checks.parse(sentence) for sentence in SENTENCES]
    events = [checks.Start(root=root)]
    for n in range(0, CALLS, 2):
        events.append(checks.Edit(f"src/part{n // 2 % 10}/a.rs", "x", call=f"toolu_{n:024}", root=root))
        events.append(checks.Command(f"make check{n // 2 % 10}", call=f"toolu_{n + 1:024}", root=root))
    return "".join(checks.judge(parsed, "", event).note for event in events)


def measure(shared_machine):
    machine = Machine(shared_machine.folder / "checks", shared_machine.programs)
    shop, calls = machine.repository("shop", "git@example.com:acme/shop.git"), count()
    add_lessons(machine, *({"advice": "Mind it.", "detail": LessonDetail(check=each)} for each in SENTENCES))
    machine.run("collect")
    state = CheckState(str(machine.store), "claude-code", "long")
    state.add_notes(long_session(str(shop)))

    def hook(name, tool, **given):
        command = [machine.programs / "rem-reflect-hook", "before-tool", "--agent", "claude-code"]
        contender = Contender(name, [command], target=TARGET)

        def new_call():
            state.start_turn()
            call = {"tool_name": tool, "tool_input": given, "tool_use_id": f"call{next(calls)}"}
            contender.stdin = json.dumps({"session_id": "long", "cwd": str(shop), **call}).encode()

        contender.before = new_call
        return contender

    passing = [
        hook("A command that no check names", "Bash", command="ls -la src | head"),
        hook("A command whose ten steps are done", "Bash", command="git add -A && git commit -m 'Fix it'"),
        hook("An edit", "Write", file_path=str(shop / "src/part1/a.rs"), content="x\n" * 200),
    ]
    stopped = hook("A command that is stopped", "Bash", command="git push origin release3")
    bare = Contender("Floor: `python -c pass`", [[machine.programs / "python", "-c", "pass"]])
    print(f"## `before-tool`, with {len(SENTENCES)} checks after {CALLS:,} calls, best of {ROUNDS}\n")
    race([bare, *passing, stopped], machine.env, ROUNDS, memory=False)
    assert b"deny" in stopped.output
    assert not any(each.output for each in passing)
    assert not (machine.store / "hook-failures.jsonl").exists()
