"""What reaches Sno in each mode, and the small calls: verdicts, lookups, events and the heartbeat."""

import json
import subprocess
import time
from itertools import product

import pytest

from support.accepted import add_lessons
from support.model_stand_ins import stand_in
from support.sno_stand_in import MODES, install_sno
from support.stories import WRONG_THEN_RIGHT, claude_session, codex_session, stamp

pytestmark = pytest.mark.slow

JUDGMENT = "019b0000-0000-7000-8000-000000000003"
SECRET = "q7" + "Zx9Lm2Vb" * 2
MIGRATIONS = {"trigger": "writing a migration", "advice": "Make every migration reversible."}
SETTINGS = {
    "shipped": lambda path: None,
    "absent": lambda path: path.unlink(),
    "broken": lambda path: path.write_text(path.read_text()[:-1]),
}


def first_prompt(machine, text, session="new", cwd="/srv/shop"):
    return machine.context(cwd, "prompt", session=session, prompt=text)


@pytest.mark.parametrize(
    ("mode", "consent", "state"), list(product(MODES, ["off", "metadata-only", "full"], SETTINGS))
)
def test_text_reaches_sno_only_in_a_cloud_mode_at_full_consent(machine, mode, consent, state):
    sno, model = install_sno(machine, mode, consent), stand_in(machine, "claude-code", ["{}"])
    SETTINGS[state](machine.home / ".sno" / "settings.json")
    claude_session(machine.home, "/srv/shop", (*WRONG_THEN_RIGHT, f"No! session-marker TOKEN={SECRET}"))
    claude_session(machine.home, "/srv/shop", WRONG_THEN_RIGHT)
    skill = machine.home / ".claude" / "skills" / "deploy" / "SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text(f"---\nname: deploy\ndescription: d\n---\nskill-marker API_KEY={SECRET}\n")
    result = machine.json("run")
    machine.run("accept", result["proposals"][0]["id"])
    first_prompt(machine, f"prompt-marker PASSWORD={SECRET}")
    received, in_cloud = json.dumps(sno.calls), state == "shipped" and mode != "local-first"
    for marker in ("session-marker", "skill-marker", "prompt-marker"):
        assert (marker in received) == (in_cloud and consent == "full")
    assert bool(sno.called("observe")) == (in_cloud and consent != "off")
    assert in_cloud or sno.calls == []
    assert bool(model.prompts) == (consent == "full" if in_cloud else state == "shipped")
    assert SECRET not in received
    assert b"never-to-be-repeated" not in machine.store_bytes()
    assert sno.rejections == []
    to_sno = [each for each in machine.json("sent") if each["destination"] == "sno"]
    assert len(to_sno) == len(sno.called("rem") + sno.called("observe"))


def test_two_nights_with_a_verdict_that_is_lost_and_sent_again(machine):
    sno = install_sno(machine, rows={"R2": "off"})
    steps = ["Add a coupon column", ("pytest -q", 1, "no such column: coupon\n2 failed")]
    codex_session(machine.home, "/srv/shop", steps, remote="https://example.com/acme/shop.git")
    situation = {"task_type": "schema change", "trigger": "a column is added", "tools": []}
    [line] = [each for each in _dry_lines(machine) if "no such column" in each]
    number = int(line.partition(":")[0])
    lesson = {
        "lesson_id": "L-p12",
        "page_id": "p12",
        "status": "candidate",
        "listed": True,
        "applies_to": "project:example.com/acme/shop",
        "situation": situation,
        "advice": "Migrate before testing.",
        "evidence": [
            {"trace_id": "$TRACE", "line_start": number, "line_end": number, "quote": "no such column"}
        ],
    }
    half = {"harness": "codex", "pages": [], "proposals": [], "read_judgments": []}
    half["lessons"] = [{"judgment_id": JUDGMENT, "lesson": lesson}]
    sno.script("judge", [{"reply": {"halves": [half]}}, {}])
    assert [each["id"] for each in machine.json("run")["proposals"]] == ["L-p12"]
    assert "L-" not in machine.context("/srv/shop")

    sno.script("verdict", [{"error": "rem_request_failed"}, {"stdout": "Usage: sno rem verdict"}, {}])
    assert JUDGMENT in machine.run("accept", "L-p12", "--all-projects").stderr
    assert JUDGMENT in machine.run("run").stdout
    assert len(sno.requests) == 1
    assert "Migrate before testing." in machine.context("/elsewhere")

    machine.run("run", "--now", stamp(time.time() + 86_400))
    machine.run("run", "--now", stamp(time.time() + 86_400))
    assert [call["argv"][2:] for call in sno.called("rem", "verdict")] == [
        [JUDGMENT, "accept", "--all-projects"]
    ] * 3
    assert [request["halves"] for request in sno.requests[1:]] == [[]]
    sno.script("recall", [{"reply": {"lesson_ids": ["L-unknown", "L-p12"]}}])
    assert "Migrate before testing." in first_prompt(machine, "Store the voucher too", session="second")
    machine.run("undo")
    assert sno.called("rem", "verdict")[-1]["argv"][3] == "tbd"
    assert sno.rejections == []


def _dry_lines(machine):
    [preview] = [
        each for each in machine.json("run", "--dry-run")["would_send"] if each["destination"] == "sno"
    ]
    with open(preview["file"]) as file:
        return json.load(file)["halves"][0]["sessions"][0]["chunks"][0]["text"].split("\n")


def test_only_the_first_prompt_is_looked_up_even_if_consent_comes_later(machine):
    sno = install_sno(machine)
    add_lessons(machine, MIGRATIONS)
    assert first_prompt(machine, "add a migration") == ""
    assert "reversible" in first_prompt(machine, "add a migration")
    sno.set(consent="off")
    first_prompt(machine, "hello", session="other")
    sno.set(consent="full")
    first_prompt(machine, "private", session="other")
    assert [json.loads(call["stdin"])["message"] for call in sno.called("rem", "recall")] == [
        "add a migration"
    ]


@pytest.mark.parametrize("reply", [{"hang": True}, {"stdout": "Usage"}, {"error": "rem_request_failed"}])
def test_a_lookup_that_fails_falls_back_on_the_local_match(machine, reply):
    install_sno(machine).script("recall", [reply])
    add_lessons(machine, MIGRATIONS)
    assert "reversible" in first_prompt(machine, "add a migration")
    assert [(each["purpose"], each["status"]) for each in machine.json("sent")] == [("lookup", "failed")]


def test_no_lookup_with_r4_off_in_an_excluded_folder_or_until_the_allowance_returns(machine):
    sno = install_sno(machine, rows={"R4": "off"})
    add_lessons(machine, MIGRATIONS)
    first_prompt(machine, "one", session="1")
    install_sno(machine).script(
        "recall", [{"error": "allowance_used_up", "reset_at": stamp(time.time() + 9999)}]
    )
    machine.configure('exclude = ["/srv/client"]')
    first_prompt(machine, "two", session="2", cwd="/srv/client/api")
    first_prompt(machine, "three", session="3")
    first_prompt(machine, "four", session="4")
    assert [json.loads(call["stdin"])["message"] for call in sno.called("rem", "recall")] == ["three"]


def test_a_heartbeat_is_a_schedule_once_it_has_started_a_run_of_ours(machine):
    install_sno(machine, "local-first").set(heartbeat="you  me  rem-reflect  412  /x.log")
    machine.run("run")
    assert machine.json("status", code=1)["schedule"] is None
    machine.run("run", "--trigger", "timer")
    assert machine.json("status")["schedule"] == "sno heartbeat"


def test_a_run_survives_its_closed_output(machine):
    for _ in range(2):
        claude_session(machine.home, "/srv/shop")
    command = [machine.programs / "rem-reflect", "run"]
    with subprocess.Popen(command, env=machine.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as run:
        run.stdout.close()
    assert run.returncode == 0
    assert machine.rows("SELECT status FROM runs") == [("success",)]
