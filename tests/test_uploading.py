"""The night of the cloud modes, against the strict stand-in for `sno`."""

import json
import time
from pathlib import Path

import pytest

from support.model_stand_ins import stand_in
from support.sno_stand_in import install_sno
from support.stories import claude_session, codex_session

pytestmark = pytest.mark.slow

SECRET = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
REFUSED = {"error": "rem_request_failed"}
SPENT = {"error": "allowance_used_up", "reset_at": "2027-01-04T00:00:00Z"}
ANSWERED = {"reply": {}}


@pytest.fixture
def shop(machine):
    return machine.repository("shop", "git@example.com:acme/shop.git")


@pytest.fixture
def sno(machine):
    sno = install_sno(machine, rows={"R2": "off"})
    yield sno
    assert sno.rejections == []


def next_night(machine):
    machine.rows("DELETE FROM notes WHERE name = 'last night'")
    return machine.run("run").stdout


def traces(request):
    return {each["trace_id"]: each for half in request["halves"] for each in half["sessions"]}


def bodies(sno):
    return [call["stdin"] for call in sno.called("rem", "judge")]


def test_a_request_holds_sessions_skills_and_no_secret(machine, shop, sno):
    steps = (f"Use {SECRET} and\0 test", ("npm test", 1, "2 failed"), ("pnpm vitest run", 0, "12 passed"))
    claude_session(machine.home, shop, steps, name="one")
    codex_session(machine.home, shop, name="two")
    claude_session(machine.home, shop, name="old", at=time.time() - 8 * 86_400)
    claude_session(machine.home, shop, name="busy", at=time.time() - 60)
    skill = machine.home / ".claude/skills/migrate/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text(f"---\nname: migrate\ndescription: Schema changes\n---\nToken {SECRET}\n")
    (machine.home / ".sno/identity.json").write_text('{"user_cuid": "u7", "machine_secret": "hush-hush"}')
    machine.run("run")
    (request,) = sno.requests
    assert list(traces(request)) == ["one.v1", "two.v1"]
    one = traces(request)["one.v1"]
    assert (one["project_id"], one["user_id"]) == ("example.com/acme/shop", "u7")
    assert (one["local_outcome"], one["local_reason"]) == ("unknown", "labeler-off")
    assert [(each["line"], each["passed"]) for each in one["external_verdicts"]] == [(4, False), (6, True)]
    assert [(each["path"], each["description"]) for each in request["catalogue"]] == [
        (str(skill), "Schema changes")
    ]
    assert SECRET not in bodies(sno)[0]
    assert b"hush-hush" not in machine.store_bytes()


def test_a_later_version_holds_only_what_is_new_and_history_stops_once_acknowledged(machine, shop, sno):
    sno.script("judge", [{"reply": {"history_acknowledged": each}} for each in (False, True)])
    claude_session(machine.home, shop, name="one")
    machine.run("run")
    claude_session(machine.home, shop, ["Now add coupons"], name="one", at=time.time() - 3600)
    next_night(machine)
    next_night(machine)
    first, second, third = sno.requests
    (text,) = (chunk["text"] for chunk in traces(second)["one.v2"]["chunks"])
    assert text == "one.v2 chunk 1 of 1 lines 2-2\n2: user Now add coupons\n"
    assert third["halves"] == []
    assert ["history" in each for each in (first, second, third)] == [True, True, False]
    assert len({each["run_id"] for each in sno.requests}) == 3


def test_labels_drop_keep_and_fail_safely(machine, shop):
    sno = install_sno(machine)
    failed = {"decision": "keep", "outcome": "fail", "reason": "Corrected."}
    failed["evidence"] = [{"line": 2, "quote": "word-failed"}]
    replies = {
        "idle": json.dumps({"decision": "drop", "outcome": "unknown", "reason": "A greeting."}),
        "failed": json.dumps(failed),
        "garbled": "No idea.",
    }
    stand_in(machine, "claude-code", [{"when": f"word-{k}", "text": text} for k, text in replies.items()])
    stand_in(machine, "codex", [{"outage": "error"}])
    for name in replies:
        claude_session(machine.home, shop, [f"Say word-{name} now"], name=name)
    codex_session(machine.home, shop, name="down")
    machine.run("run")
    assert {k: (t["local_outcome"], t["local_reason"]) for k, t in traces(sno.requests[0]).items()} == {
        "failed.v1": ("fail", "Corrected."),
        "garbled.v1": ("unknown", "labeler-invalid-response"),
        "down.v1": ("unknown", "labeler-unavailable"),
    }
    assert sno.rejections == []


def test_a_failed_request_is_retried_as_it_was_and_blocks_no_newer_one(machine, shop, sno):
    sno.script("judge", [REFUSED, REFUSED, ANSWERED])
    claude_session(machine.home, shop, name="one")
    said = machine.run("run").stdout
    assert f"Upload {sno.requests[0]['run_id']} failed" in said
    claude_session(machine.home, shop, name="two")
    next_night(machine)
    assert "stuck" in machine.run("status", code=None).stdout
    next_night(machine)
    assert bodies(sno)[0] == bodies(sno)[1] == bodies(sno)[3]
    assert list(traces(sno.requests[2])) == ["two.v1"]
    assert "stuck" not in machine.run("status", code=None).stdout


def test_a_request_that_keeps_failing_is_given_up(machine, shop, sno):
    sno.script("judge", [{"stdout": "Usage: sno rem judge"}])
    claude_session(machine.home, shop, name="one")
    machine.run("run")
    machine.rows("UPDATE uploads SET tries = 4")
    assert "given up after 5 tries" in " ".join(next_night(machine).split())
    next_night(machine)
    assert sum("one.v1" in traces(each) for each in sno.requests) == 2
    assert "Gave up 1 upload" in machine.run("status", code=None).stdout


def test_raising_consent_uploads_no_backlog(machine, shop, sno):
    sno.script("judge", [REFUSED, ANSWERED])
    claude_session(machine.home, shop, ["Words queued before"], name="one")
    machine.run("run")
    sno.set(consent="metadata-only")
    claude_session(machine.home, shop, ["Words said in private"], name="one", at=time.time() - 7000)
    claude_session(machine.home, shop, name="two", at=time.time() - 7000)
    assert "metadata-only" in machine.run("run").stdout
    sno.set(consent="full")
    next_night(machine)
    # As if that night had been an hour and a half ago.
    machine.rows("UPDATE notes SET value = value - 5400 WHERE name = 'upload floor'")
    claude_session(machine.home, shop, ["Words said afterwards"], name="one", at=time.time() - 3600)
    next_night(machine)
    later = "".join(bodies(sno)[1:])
    assert "afterwards" in later
    assert not any(words in later for words in ("queued before", "in private", "vitest"))


def test_an_outage_or_a_newcomer_has_refused_nothing(machine, shop):
    claude_session(machine.home, shop, name="one")
    machine.run("run")
    sno = install_sno(machine, consent="garbled", rows={"R2": "off"})
    machine.run("run")
    assert sno.requests == []
    sno.set(consent="full")
    machine.run("run")
    assert list(traces(sno.requests[0])) == ["one.v1"]


def test_a_project_excluded_later_leaves_the_queue_too(machine, shop, sno):
    sno.script("judge", [REFUSED, ANSWERED])
    vault = machine.repository("vault", "git@example.com:acme/vault.git")
    claude_session(machine.home, shop, name="one")
    claude_session(machine.home, vault, name="two")
    codex_session(machine.home, vault, name="three")
    machine.run("run")
    (lesson,) = (each for each in machine.json("queue") if "vault" in each["project"])
    machine.run("accept", lesson["id"])
    machine.configure(f'exclude = ["{vault}"]')
    next_night(machine)
    assert list(traces(sno.requests[1])) == ["one.v1"]
    assert sno.requests[1]["run_id"].startswith(sno.requests[0]["run_id"] + "-local-")
    assert "acme/vault" not in "".join(bodies(sno)[1:])


def test_usage_names_only_what_uploaded_sessions_got(machine, shop, sno):
    claude_session(machine.home, shop)
    codex_session(machine.home, shop)
    machine.run("run")
    lesson = machine.json("queue")[0]["id"]
    claude_session(machine.home, shop, name="told")
    for session, moment in (("told", "session-start"), ("told", "read"), ("elsewhere", "read")):
        machine.rows("INSERT INTO deliveries VALUES (?, 'claude-code', ?, ?, 1)", lesson, session, moment)
    next_night(machine)
    assert sno.requests[1]["usage_reads"] == [{"session_id": "told", "lesson_id": lesson}]
    assert sno.requests[1]["usage_shown"] == [{"session_id": "told", "lesson_ids": [lesson]}]


def test_a_spent_allowance_falls_back_and_requeues_the_rest(machine, shop, sno):
    sno.script("judge", [SPENT, ANSWERED])
    model = stand_in(machine, "claude-code", ['{"lesson": null}'])
    claude_session(machine.home, shop, name="troubled")
    claude_session(machine.home, shop, ["Explain the cart"], name="calm")
    said = " ".join(machine.run("run").stdout.split())
    assert "2027-01-04" in said
    assert "sno account claim" in said
    next_night(machine)
    first, rewritten, newest = sno.requests
    assert rewritten["run_id"].startswith(first["run_id"] + "-local-")
    assert (list(traces(rewritten)), newest["halves"], len(model.calls)) == (["calm.v1"], [], 1)


def test_a_night_takes_forty_sessions_and_defers_the_rest(machine, shop, sno):
    for number in range(42):
        claude_session(machine.home, shop, [f"Task {number}"])
    machine.run("run")
    next_night(machine)
    assert [len(traces(each)) for each in sno.requests] == [40, 2]


def test_a_huge_session_goes_in_versions_and_loses_nothing(machine, shop, sno):
    claude_session(machine.home, shop, [f"Part {n}. " + "word " * 12_000 for n in range(20)], name="big")
    machine.run("run")
    next_night(machine)
    assert [list(traces(each)) for each in sno.requests] == [["big.v1"], ["big.v2"]]
    texts = "".join(c["text"] for each in sno.requests for t in traces(each).values() for c in t["chunks"])
    assert [texts.count(f"Part {n}. ") for n in range(20)] == [1] * 20


def test_a_dry_run_writes_the_request_and_uses_nothing_up(machine, shop, sno):
    (machine.home / ".sno/identity.json").write_text('{"user_cuid": "u7"}')
    claude_session(machine.home, shop, name="one")
    (preview,) = machine.json("run", "--dry-run")["would_send"]
    assert (sno.requests, machine.rows("SELECT id FROM uploads")) == ([], [])
    machine.run("run")
    assert json.loads(Path(preview["file"]).read_text()) | {"run_id": ""} == sno.requests[0] | {"run_id": ""}


def test_an_adopted_skill_edit_is_summed_up_and_told_in_the_history(machine, shop, sno):
    claude_session(machine.home, shop, name="one")
    codex_session(machine.home, shop, name="two")
    machine.run("run")
    edit = machine.json("queue")[0]["id"]
    machine.run("accept", edit)
    machine.rows("""UPDATE proposals SET kind = 'skill-edit', detail = '{"skill": "migrate"}'""")
    machine.rows("INSERT INTO skill_loads SELECT id, id, id, source, 1, NULL, 'migrate', NULL FROM sessions")
    machine.rows("UPDATE session_versions SET outcome = 'fail' WHERE session = 'one'")
    machine.rows("DELETE FROM notes WHERE name = 'sno history acknowledged'")
    next_night(machine)
    (unit,) = sno.requests[1]["outcome_summary"]["adopted_units"]
    assert (unit["unit"], unit["loaded_before"]) == ("migrate", {"traces": 2, "fail": 1, "unknown": 1})
    assert unit["loaded_after"] == {"traces": 0, "fail": 0, "unknown": 0}
    history = sno.requests[1]["history"]
    assert [row["proposal_id"] for row in history["proposals"] + history["skill_impact_rows"]] == [edit, edit]
