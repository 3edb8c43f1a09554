import json
import subprocess
import sys
from hashlib import sha256

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.transfer.sno_folder import import_notice

pytestmark = pytest.mark.slow

PROJECT = "example.com/acme/shop"
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
SKILL = "---\nname: deploy\ndescription: Ships the shop\n---\nBuild, then ship.\n"
CITED = [{"trace_id": "s1.v1", "line_start": 3, "line_end": 3, "quote": "3: user always seed first"}]
WATCHED = """
import sys
from rem_reflect.cli.application import run
def watch(event, arguments):
    if event in ("open", "os.scandir", "os.listdir", "subprocess.Popen"):
        print(event, arguments[0], file=sys.stderr)
sys.addaudithook(watch)
run(["import"])
"""


def lesson(name, status, **more):
    return {
        "lesson_id": name,
        "status": status,
        "advice": f"Advice number {name}.",
        "situation": {"trigger": "seeding"},
        "applies_to": f"project:{PROJECT}",
    } | more


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def original(machine):
    """The original's files, by path."""
    skill = machine.home / ".claude/skills/deploy"
    skill.mkdir(parents=True)
    (skill / "SKILL.md").write_text(SKILL)
    fresh = sha256(SKILL.encode()).hexdigest()
    edits = {"20260301-0200/codex": fresh, "20260302-0200/codex": fresh, "20260303-0200/codex": "0" * 64}
    request = {"halves": [{"harness": "codex", "sessions": [{"session_id": "s1", "version": 1}]}]}
    files = {
        "wiki/lessons.jsonl": jsonl(
            lesson("L-a", "candidate"),
            lesson("L-a", "accepted", evidence=CITED, page_id="p1", because=SECRET, judgment_id="j1"),
            lesson("L-verified", "candidate", listed=True, verification={"accepted": True}),
            lesson("L-waiting", "candidate", listed=True, evidence=7),
            lesson("L-no", "rejected"),
            lesson("L-doubted", "under_review", applies_to="general"),
        )
        + '{"lesson_id": "L-to',
        "wiki/patterns/p1.md": f'---\npage_id: "p1"\ncitations: {json.dumps(CITED)}\n'
        f'summary: "Seed: first"\n---\nBody {SECRET}\n',
        "ledger/skill-impact.jsonl": jsonl(
            *(
                {"type": "proposal", "proposal_id": key, "kind": "patch", "target": str(skill)}
                | {"target_hashes": {str(skill): digest}}
                for key, digest in edits.items()
            ),
            {
                "type": "verdict",
                "proposal_id": "20260301-0200/codex",
                "verdict": "Accepted",
                "at": "2026-03-01",
            },
            {"type": "verdict", "proposal_id": "20260302-0200/codex", "verdict": "refused"},
            {"type": "lesson-verdict", "lesson_id": "L-a", "status": "accepted", "at": "2026-03-02"},
            {"type": "cloud-link", "kind": "lesson", "local_id": "L-no", "judgment_id": "j2"},
            *(
                {
                    "type": "cloud-verdict",
                    "judgment_id": key,
                    "item_id": item,
                    "verdict": verdict,
                    "status": state,
                }
                for key, item, verdict, state in [
                    ("j1", "L-a", "accept", "pending"),
                    ("j1", "L-a", "accept", "acked"),
                    ("j2", "L-no", "reject", "pending"),
                ]
            ),
        ),
        "ledger/usage.jsonl": "broken\n"
        + jsonl(
            {"type": "shown", "session_id": "s2", "lesson_ids": ["L-a"], "agent_id": "codex"},
            {"type": "read", "session_id": "s2", "lesson_id": "L-a", "time": "2026-03-04T10:00:00Z"},
        ),
        "ledger/local-writer.jsonl": jsonl({"trace_key": "u1/codex/s1.v1", "result": "lesson"}),
        f"raw/u1/{PROJECT}/codex/s1.v1.json": '{"source_path":"/t/s1.jsonl",'
        '"source_line_range":[1,40],"records":[\n'
        '{"line_number":2,"source_line":1,"record":{}},\n'
        '{"line_number":3,"source_line":17,"record":{},"user_text":"always seed first"}\n]}\n',
        "staging/20260301-0200/cloud-request.json": json.dumps(request),
        "staging/20260301-0200/cloud-response.json": "{}",
        "staging/20260303-0200/cloud-request.json": json.dumps(request).replace("s1", "s9"),
        **{f"staging/{key}/patch.json": json.dumps({"line": f"Check {key}."}) for key in edits},
        "identity.json": '{"user_cuid": "u1"}',
        "config.json": '{"project_names": {"/notes": "notes"}}',
        ".loop-home/auth.json": "{}",
    }
    for name, text in files.items():
        (machine.store / name).parent.mkdir(parents=True, exist_ok=True)
        (machine.store / name).write_text(text)
    return files


def tree(folder):
    ours = ("reflect.db", "decisions.db", "backups.lock")
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(ours))
    return {path: (sha256(path.read_bytes()).digest(), path.stat().st_mtime_ns) for path in paths}


def test_everything_arrives_under_its_own_id(machine, original):
    before = tree(machine.home)
    report = machine.json("import")
    assert tree(machine.home) == before
    assert [each.partition(":")[0] for each in report["skipped"]] == [
        "wiki/lessons.jsonl line 7",
        "ledger/usage.jsonl line 1",
    ]
    assert "20260303-0200" in report["notices"][0]
    assert report["project_names"] == {"/notes": "notes"}
    assert dict(machine.rows("SELECT id, status FROM proposals WHERE kind = 'lesson'")) == {
        "L-a": "accepted",
        "L-verified": "accepted",
        "L-waiting": "pending",
        "L-no": "rejected",
        "L-doubted": "review",
    }
    assert machine.rows("SELECT agent, session, file, line, speaker, quote FROM evidence") == [
        ("codex", "s1", "/t/s1.jsonl", 17, "owner", "always seed first")
    ]
    assert machine.rows("SELECT purpose, session, through_line FROM session_versions") == [
        ("lesson", "s1", 40),
        ("upload", "s1", 40),
    ]
    assert machine.rows("SELECT judgment_id, acked FROM cloud_verdicts") == [("j1", 1), ("j2", 0)]
    assert machine.rows("SELECT local_id FROM cloud_links ORDER BY 1") == [("L-a",), ("L-no",)]
    assert machine.rows("SELECT agent, moment FROM deliveries") == [
        ("codex", "read"),
        ("codex", "session-start"),
    ]
    assert machine.rows("SELECT page, line FROM page_quotes") == [("p1", 17)]
    assert machine.rows("SELECT outcome FROM session_versions") == [("lesson",), ("unknown",)]
    assert machine.rows("SELECT id, lesson FROM pages") == [("p1", "L-a")]
    assert machine.rows("SELECT value FROM notes WHERE name = 'sno user id'") == [("u1",)]
    assert SECRET.encode() not in b"".join(path.read_bytes() for path in machine.store.glob("reflect.db*"))
    told = machine.context(machine.repository("shop", f"https://{PROJECT}.git"))
    names = ("L-a", "L-verified", "L-doubted", "L-waiting", "L-no")
    assert [name in told for name in names] == [True, True, True, False, False]
    machine.run("run")
    assert machine.json("show", "L-a")["status"] == "accepted"


def test_logins_are_never_opened_and_nothing_is_started(machine, original):
    (machine.store / "wiki/patterns/linked.md").symlink_to(machine.store / ".loop-home/auth.json")
    done = subprocess.run(
        [sys.executable, "-c", WATCHED], env=machine.env, capture_output=True, text=True, check=True
    )
    assert "wiki/lessons.jsonl" in done.stderr
    assert not [word for word in (".loop-home", "linked.md", "subprocess.Popen") if word in done.stderr]


def test_a_second_import_changes_nothing_and_our_verdicts_stand(machine, original):
    machine.run("import")
    assert all(set(counts) == {"unchanged"} for counts in machine.json("import")["counts"].values())
    machine.run("reject", "L-verified")
    later = {"type": "lesson-verdict", "lesson_id": "L-verified", "status": "accepted", "at": "2099-01-01"}
    with (machine.store / "ledger/skill-impact.jsonl").open("a") as file:
        file.write(jsonl(later))
    with (machine.store / "wiki/lessons.jsonl").open("a") as file:
        file.write("\n" + jsonl(lesson("L-verified", "accepted"), lesson("L-waiting", "accepted")))
    machine.run("import")
    assert machine.json("show", "L-verified")["status"] == "rejected"
    assert machine.json("show", "L-waiting")["status"] == "accepted"


def test_a_pending_edit_can_be_accepted_only_while_its_skill_is_unchanged(machine, original):
    machine.run("import")
    assert machine.json("show", "20260301-0200/codex")["status"] == "accepted"
    assert "has changed since" in machine.run("accept", "20260303-0200/codex", code=1).stderr
    machine.run("accept", "20260302-0200/codex")
    text = (machine.home / ".claude/skills/deploy/SKILL.md").read_text()
    assert "Check 20260302" in text
    assert "Check 20260301" not in text


def test_skill_edits_travel_as_records_only(machine, original):
    machine.run("import")
    machine.run("accept", "20260302-0200/codex")
    before, elsewhere = tree(machine.home), {"REM_REFLECT_STORE": str(machine.folder / "second")}
    machine.run("import", "-", stdin=machine.run("export").stdout, **elsewhere)
    machine.run("reject", "20260302-0200/codex", **elsewhere)
    assert tree(machine.home) == before


def test_the_notice_lasts_until_a_real_import(machine, original):
    machine.run("import", "--dry-run")
    assert "rem-reflect import" in import_notice(Context(store=machine.store))
    machine.run("import", machine.store)
    assert import_notice(Context(store=machine.store)) is None


def test_no_original(machine):
    assert import_notice(Context(store=machine.store)) is None
    assert "holds no store" in machine.run("import", code=1).stderr
