"""`before` checks over whole sessions. A list of verdicts has one for each chance, and True is a break."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.checks import (
    Command,
    Edit,
    Finish,
    Patch,
    Prompt,
    Result,
    Skill,
    Start,
    judge,
    matters,
    parse,
)
from rem_reflect.checks._log import shortened

ONCE = "run `bun verify` before `git push`"
AFTER_EDITS = ONCE + " if `src/**` changed"
FORMAT = "run `bun verify` before finishing if `src/**` changed"
TRANSLATE = "edit `fr.md` before finishing if `src/**` changed"
SIMPLIFY = "use skill `simplify` before `git push` if `src/**` changed"
CHECKS = [parse(each) for each in (ONCE, AFTER_EDITS, FORMAT, TRANSLATE, SIMPLIFY)]

START, PROMPT, END = Start(), Prompt(), Finish()
EDIT, FRENCH, SKILL = Edit("src/a", call="e"), Edit("fr.md", call="f"), Skill("tools:simplify", call="s")
VERIFY, PUSH, FAILED = Command("bun verify", call="v"), Command("git push", call="p"), Result(False, call="v")


def verdicts(checks, events, carry=lambda state, judgement: judgement.state):
    state, found = "", []
    for event in events:
        judgement = judge(checks, state, event)
        state = carry(state, judgement)
        found += [outcome.broken for outcome in judgement.outcomes]
    return found


@pytest.mark.parametrize(
    ("sentence", "events", "expected"),
    [
        (ONCE, [START, PUSH, VERIFY, EDIT, PUSH], [True, False]),
        (ONCE, [PUSH], []),
        (ONCE, [START, Command("git push origin --delete old")], []),
        (ONCE, [START, VERIFY, FAILED, PUSH], [True]),
        (ONCE, [START, VERIFY, Result(None, call="v", ran=False), PUSH], [True]),
        (ONCE, [START, Command("bun verify && git push", call="v"), FAILED, PUSH], [False, False]),
        (ONCE, [START, Command("(cd a && bun run verify | tail) && git push")], [False]),
        (ONCE, [START, Command("bun verify; git push")], [True]),
        (ONCE, [START, Command("set -e\nbun verify\ngit push")], [False]),
        (ONCE, [START, Command("git push && bun verify")], [True]),
        (ONCE, [START, Command("cd /elsewhere && git push", root="/repo")], []),
        (AFTER_EDITS, [START, PUSH, VERIFY, EDIT, PUSH, VERIFY, PUSH], [True, False]),
        (AFTER_EDITS, [EDIT, Result(False, call="e"), PUSH], []),
        (AFTER_EDITS, [Edit("src/a", root="/a"), Command("git push", root="/b")], []),
        (AFTER_EDITS, [Command("bun verify && echo > src/a && git push")], [True]),
        (AFTER_EDITS, [EDIT, Command("bun verify > src/log"), PUSH], [False]),
        (FORMAT, [PROMPT, EDIT, END, EDIT, END, PROMPT, END, PROMPT, EDIT, END], [True, True]),
        (FORMAT, [PROMPT, EDIT, VERIFY, END, END], [False]),
        (FORMAT, [PROMPT, EDIT, VERIFY, FAILED, END], [False]),
        (FORMAT, [PROMPT, EDIT, Finish(interrupted=True)], []),
        ("run `bun verify` before finishing", [START, PROMPT, END, PROMPT, FRENCH, END], [True]),
        (TRANSLATE, [START, PROMPT, FRENCH, END, PROMPT, EDIT, END], [False]),
        (TRANSLATE, [START, PROMPT, FRENCH, EDIT, END, PROMPT, EDIT, END], [False, True]),
        (TRANSLATE, [START, PROMPT, EDIT, END, FRENCH, END, PROMPT, EDIT, END], [True, True]),
        (TRANSLATE, [PROMPT, EDIT, END], []),
        (SIMPLIFY, [EDIT, PUSH, SKILL, EDIT, PUSH, PROMPT, EDIT, PUSH], [True, False, True]),
    ],
)
def test_before(sentence, events, expected):
    assert verdicts([parse(sentence)], events) == expected


def test_the_state_stays_small():
    state = ""
    for call in range(3000):
        state = judge(CHECKS, state, Edit("src/a", call=f"call-{call}")).state
    assert len(state) < 33_000
    assert judge(CHECKS[1:2], state, PUSH).breaks


@st.composite
def sessions(draw):
    events = [START] if draw(st.booleans()) else []
    for call in map(str, range(draw(st.integers(0, 25)))):
        calls = [Edit("src/a", call=call), Edit("fr.md", call=call), Skill("simplify", call=call)]
        calls += [
            Command(line, call=call) for line in ("bun verify", "git push", "ls", "bun verify && git push")
        ]
        events.append(draw(st.sampled_from([PROMPT, END, *calls])))
        events.append(
            Result(draw(st.sampled_from([True, False, None])), call=call, ran=draw(st.integers(0, 5)) > 0)
        )
    return events


@given(sessions())
def test_a_log_of_what_matters_and_a_shortened_state_give_the_same_verdicts(events):
    expected = verdicts(CHECKS, events)
    mattering = [event for event in events if matters(CHECKS, event)]
    assert (
        verdicts(CHECKS, mattering, lambda state, new: (state.encode() + new.note.encode()).decode())
        == expected
    )
    assert verdicts(CHECKS, events, lambda _, new: shortened(new.state)) == expected


PIECES = (
    "git push bun verify sed -i cp mv rm tee cat <<E E > | && ; ' \" ` $( ) @' \\ -- fnm exec Out-File src/a"
)
TEXTS = st.text() | st.lists(st.sampled_from([*PIECES.split(), "\n", "''"])).map(" ".join)


@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_nothing_raises_and_a_check_counts_once(text, root, state, powershell):
    others = ("never write `a` in `*`", "never run `git -f a`", "run `git` with `-a b|c`")
    checks = CHECKS + [parse(each) for each in others]
    for event in (
        Command(text, root=root, powershell=powershell),
        Edit(text, text, root=root),
        Patch(text),
        END,
    ):
        judged = [outcome.check for outcome in judge(checks, shortened(state) + state, event).outcomes]
        assert len(judged) == len(set(judged))
