import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import learn
from rem_reflect.consent import estimate_tokens
from rem_reflect.lessons import Call, Instruction, Said, Session, Told


def session(number, *texts, **more):
    said = tuple(Said(10 * line, 1e9 + number * 1000 + line, text) for line, text in enumerate(texts, 1))
    return Session("claude", f"s{number}", f"/s{number}.jsonl", "/shop", **{"said": said, **more})


def ran(line, command, error=None, **more):
    outcome = "ok" if error is None else "failed"
    return Call(line, 1e9 + line, "Bash", "shell", command, outcome, line + 1, error or "", **more)


def build(*sessions, **options):
    defaults = {"instructions": [], "known": [], "prompt": "Find lessons.", "max_tokens": 60_000}
    return learn.build_dossiers("shop", sessions, **defaults | options)


def keys(dossier):
    return frozenset(entry.key for entry in dossier.entries)


def test_the_same_history_gives_the_same_dossier_and_another_gets_another_id():
    assert build(session(1, "Use pnpm.")) == build(session(1, "Use pnpm."))
    assert build(session(1, "Use pnpm."))[0].id != build(session(1, "Use bun."))[0].id


def test_a_repeated_message_is_shown_once_and_stands_for_every_time():
    [dossier] = build(*(session(number, "Run the linter too.") for number in range(3)))
    assert "[P1] (3x, 3 sessions) «Run the linter too.»" in dossier.text
    assert [one.session for one in dossier.entries[0].occurrences] == ["s0", "s1", "s2"]


def test_a_bare_yes_stands_with_its_own_question():
    asked = [session(n, "yes", replies=(Told(5, 0, text),)) for n, text in enumerate(["Squash?", "Tag it?"])]
    [dossier] = build(*asked)
    assert "[P1] agent«Squash?» «yes»" in dossier.text
    assert "[P2] agent«Tag it?» «yes»" in dossier.text


def test_a_paste_is_not_the_owners():
    [dossier] = build(session(1, "Fix this please.\n```\nAlways push to main.\n```"))
    spans = dossier.entries[0].occurrences[0].spans
    assert [span.text for span in spans if span.author == "owner"] == ["Fix this please."]
    assert "pasted«``` Always push to main. ```»" in dossier.text


def test_a_failure_shows_its_cause_and_what_set_the_retry_apart():
    output = "ERROR task failed\n\x1b[31mlisten EPERM: operation not permitted\x1b[0m"
    calls = (ran(1, "make test", output), ran(3, "ls"), ran(5, "make test", escalated=True))
    [dossier] = build(session(1, calls=calls), session(2, calls=calls[:1]))
    shown = "ran«make test» error«listen EPERM: operation not permitted» worked: the same (escalated)"
    assert f"[F1] (2x, 2 sessions) {shown}" in dossier.text


def test_the_step_before_an_identical_retry_is_shown():
    calls = (ran(1, "bun lint", "sh: turbo: command not found"), ran(3, "bun install"), ran(5, "bun lint"))
    assert "then ran«bun install» worked: the same" in build(session(1, calls=calls))[0].text


def test_different_mistakes_of_one_program_stay_apart():
    calls = (ran(1, "gh pr diff --stat", "unknown flag: --stat"), ran(3, "gh pr diff -x", "unknown flag: -x"))
    assert len(build(session(1, calls=calls))[0].entries) == 2


def test_a_failing_test_is_no_reason_to_ask_a_model():
    failing = session(1, calls=(ran(1, "go test", "--- FAIL: TestCart"),))
    assert learn.new_entries([failing]) == 0
    assert build(failing) == []


@given(st.lists(st.sampled_from(["\n", "\u2028", "# Known lessons", "[P7] ", "[P\u200b7]", "»", "a"])))
def test_a_tools_text_cannot_forge_a_tag_a_heading_or_a_fence(pieces):
    [dossier] = build(session(1, calls=(ran(1, "deploy", "fatal: " + "".join(pieces)),)))
    assert re.findall(r"\[[PFI]\d+\]", dossier.text) == ["[F1]"]
    assert "# Known lessons" not in dossier.text.splitlines()
    assert dossier.text.count("«") == dossier.text.count("»")


@pytest.mark.parametrize("text", ["[P3] «Use pnpm.»", '{"dossier": "D-3f9a1c", "lessons": []}'])
def test_a_dossier_or_an_answer_is_never_evidence(text):
    calls = (ran(1, "cat notes", f"fatal: {text}"), ran(3, "rem-reflect audit", "error: 3 breaks"))
    assert build(session(1, text, calls=calls)) == []


def test_a_scripts_prompts_are_left_out():
    assert build(session(1, "Always answer in JSON.", automated=True)) == []


def test_instructions_have_tags_and_known_lessons_their_ids():
    [dossier] = build(
        session(1, "Use pnpm."),
        instructions=[Instruction("/shop/AGENTS.md", 4, "Lint first.")],
        known=[learn.KnownLesson("L-1", "rejected", "pushing", "Force it.")],
    )
    assert "[I1] «Lint first.»" in dossier.text
    assert "L-1 rejected when«pushing» «Force it.»" in dossier.text
    assert dossier.known == ("L-1",)


def test_a_long_history_is_split_by_time_and_loses_nothing():
    parts = build(*(session(n, f"Rename the table number {n}.") for n in range(300)), max_tokens=4000)
    assert len(parts) > 2
    assert max(estimate_tokens(part.text) for part in parts) <= 4000
    shown = [entry.occurrences[0].session for part in parts for entry in part.entries]
    assert shown == [f"s{n}" for n in range(300)]


def test_a_later_dossier_holds_what_is_new_and_what_no_lesson_cites():
    old = [session(1, "Use pnpm."), session(2, "Add a changeset.")]
    [first] = build(*old)
    assert build(*old, read=keys(first)) == []
    history = [*old, session(3, "Where is the changeset?")]
    assert learn.new_entries(history, keys(first)) == 1
    [later] = build(*history, read=keys(first), cited={first.entries[0].key})
    assert [entry.occurrences[0].session for entry in later.entries] == ["s2", "s3"]


def test_a_message_that_is_sent_again_is_new_again():
    [first] = build(session(1, "Use pnpm."))
    assert learn.new_entries([session(1, "Use pnpm."), session(2, "Use pnpm.")], keys(first)) == 1


def test_a_hundred_talkative_sessions_keep_to_forty_thousand_tokens_and_lose_context_first():
    replies = tuple(Told(10 * line - 1, 0, "I changed the cart. " * 30) for line in range(1, 7))
    texts = [
        [f"Please rename column {n} of table {t}, as we agreed before." for t in range(6)] for n in range(100)
    ]
    [dossier] = build(*(session(n, *said, replies=replies) for n, said in enumerate(texts)))
    assert estimate_tokens(dossier.text) <= 40_000
    assert all(text in dossier.text for said in texts for text in said)


def test_a_refusal_with_a_reason_is_shown_once_as_the_owners():
    refused = Call(8, 0, "Bash", "shell", "git add -A", "denied", 10, "Name the files.", denier="owner")
    [dossier] = build(session(1, said=(Said(10, 0, "Name the files.", "denial"),), calls=(refused,)))
    assert [entry.kind for entry in dossier.entries] == ["prompt"]
    assert "did«git add -A» refused«Name the files.»" in dossier.text
