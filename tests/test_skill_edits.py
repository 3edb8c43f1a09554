"""Skill edits, from staging to undo, through the real program."""

import sqlite3

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.refusal import Refused
from rem_reflect.cli.skills import proposed_edits
from rem_reflect.cli.verdicts import verdict_log
from rem_reflect.host import files, skills
from rem_reflect.host.sources import Home
from rem_reflect.lessons import Evidence, Signature
from rem_reflect.proposals import Proposal
from rem_reflect.reminders import Op, reminders_in
from rem_reflect.store import queue
from rem_reflect.store.database import transaction

ID, LINE = "20261225-0317/codex", "Run the migrations first."
SKILL = b"---\nname: ship\ndescription: Ships.\n---\n# Ship\n\nBuild it.\nPush it.\n"
MINE = b"My own line.\n"


@pytest.fixture
def context(machine):
    # Not the process's own home, so that this machine's variables move no skill root.
    context = Context(store=machine.store, home=Home(machine.home))
    yield context
    context.db.close()


def install(machine, root=".claude/skills", content=SKILL):
    path = machine.home / root / "ship" / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def staging(proposal_id=ID):
    quote = Evidence("codex", "s1", "s1.jsonl", 3, "owner", "you forgot the migrations", 1.0)
    return proposed_edits.Staging(proposal_id, "shop", "model", "shipping", "A step was skipped.", (quote,))


def skill_at(context, path):
    return next(each for each in skills.installed([context.home], []) if each.path == str(path.resolve()))


def remind(context, path, line=LINE, proposal_id=ID):
    return proposed_edits.stage_reminder(context, staging(proposal_id), skill_at(context, path), line)


def patch(context, path, proposal_id=ID):
    ops = [Op("insert_after", "Build it.\n", "Migrate it.\n")]
    return proposed_edits.stage_patch(context, staging(proposal_id), skill_at(context, path), ops)


def refused(machine, *arguments):
    verdicts = machine.rows("SELECT * FROM verdicts")
    message = machine.run(*arguments, code=1).stderr
    assert machine.rows("SELECT * FROM verdicts") == verdicts
    return message


def test_accept_changes_identical_copies_through_links_and_undo_restores_them(machine, context):
    content = b"\xef\xbb\xbf" + SKILL.replace(b"\n", b"\r\n") + b"caf\xe9"
    real, copy = install(machine, "dotfiles", content), install(machine, ".codex/skills", content)
    other = install(machine, ".cursor/skills", SKILL + MINE)
    real.chmod(0o664)
    links = [machine.home / root / "ship/SKILL.md" for root in (".claude/skills", ".agents/skills")]
    for link in links:
        link.parent.mkdir(parents=True)
        link.symlink_to(real)
    assert remind(context, real).unwrap().sessions == 1
    assert f"+{LINE}" in machine.json("show", ID)["diff"]
    assert f"+{LINE}" in machine.run("show", ID).stdout
    assert f"+{LINE}" in machine.run("accept", ID, "--dry-run").stdout
    assert real.read_bytes() == content
    assert not machine.rows("SELECT * FROM verdicts")

    assert f"Left {other}" in machine.run("accept", ID).stdout
    edited = real.read_bytes()
    assert reminders_in(edited) == [LINE]
    assert edited.count(b"\n") == edited.count(b"\r\n")
    assert copy.read_bytes() == edited
    assert other.read_bytes() == SKILL + MINE
    assert all(link.is_symlink() for link in links)
    assert real.stat().st_mode & 0o777 == 0o664
    assert [path.read_bytes() for path in (machine.store / "backups").rglob("*.md")] == [content] * 2
    assert "already accepted" in machine.run("accept", ID).stdout
    assert f"-{LINE}" in machine.json("undo", "--dry-run")["preview"]
    assert real.read_bytes() == edited

    machine.run("undo")
    assert real.read_bytes() == copy.read_bytes() == content


@pytest.mark.parametrize("stage", [remind, patch])
@pytest.mark.parametrize("verdict", ["reject", "tbd"])
def test_a_later_verdict_keeps_the_owners_edits_and_its_undo_applies_again(machine, context, stage, verdict):
    path = install(machine)
    stage(context, path).unwrap()
    verdict_log.decide(context, ID, "accept")
    path.write_bytes(path.read_bytes() + MINE)
    machine.run(verdict, ID)
    assert path.read_bytes() == SKILL + MINE
    machine.run("undo")
    assert b"igrat" in path.read_bytes()
    assert MINE in path.read_bytes()


@pytest.mark.parametrize("obstacle", ["+My own line.", "sealed", "read-only"])
def test_accept_refuses_and_writes_nothing(machine, context, obstacle):
    path, copy = install(machine), install(machine, ".codex/skills")
    remind(context, path).unwrap()
    if obstacle == "sealed":
        copy.with_name("SKILL.md.sha256").write_text("0")
    elif obstacle == "read-only":
        copy.chmod(0o444)
    else:
        path.write_bytes(SKILL + MINE)
    before = path.read_bytes()
    assert obstacle in refused(machine, "accept", ID)
    assert (path.read_bytes(), copy.read_bytes()) == (before, SKILL)
    assert not (machine.store / "backups").exists()
    shown = machine.json("show", ID)
    assert obstacle in shown["obstacle"]
    assert LINE in shown["diff"]


def test_a_full_block_offers_a_line_to_replace(machine, context):
    rules = b"".join(b"Rule %d.\n" % n for n in range(1, 13))
    full = SKILL + b"<!-- reminders:start -->\n" + rules + b"<!-- reminders:end -->\n"
    path = install(machine, content=full)
    remind(context, path).unwrap()
    assert f"accept {ID} --replace-line 1" in refused(machine, "accept", ID)
    assert "no reminder 13" in refused(machine, "accept", ID, "--replace-line", 13)
    machine.run("accept", ID, "--replace-line", 3)
    assert path.read_bytes() == full.replace(b"Rule 3.", LINE.encode())
    machine.run("accept", ID, "--text", "Migrate\nfirst.")
    assert path.read_bytes() == full.replace(b"Rule 3.", b"Migrate first.")
    assert "marker" in refused(machine, "accept", ID, "--text", "<!-- reminders:end -->")
    verdict_log.undo(context, ID)
    assert path.read_bytes() == full.replace(b"Rule 3.", LINE.encode())
    verdict_log.undo(context, ID)
    assert path.read_bytes() == full


def test_our_own_edits_make_nothing_stale(machine, context):
    path = install(machine)
    ids = [
        each.unwrap().id
        for each in (remind(context, path), patch(context, path, "b"), remind(context, path, "Tag it.", "c"))
    ]
    for each in ids:
        verdict_log.decide(context, each, "accept")
    assert reminders_in(path.read_bytes()) == [LINE, "Tag it."]
    assert b"Migrate it." in path.read_bytes()
    for each in ids:
        verdict_log.undo(context, each)
    assert path.read_bytes() == SKILL


@pytest.mark.parametrize("stage", [remind, patch])
def test_a_crash_before_the_commit_heals_on_retry(machine, context, monkeypatch, stage):
    path, copy = install(machine), install(machine, ".codex/skills")
    stage(context, path).unwrap()

    written = []

    def crash(*_):
        written.append(path.read_bytes())
        raise sqlite3.OperationalError

    monkeypatch.setattr(queue, "record", crash)
    with pytest.raises(sqlite3.OperationalError):
        verdict_log.decide(context, ID, "accept")
    assert path.read_bytes() == copy.read_bytes() == SKILL
    # A crash of 0.1.0 leaves the edit in the file, and no intent.
    path.write_bytes(edited := written[0])
    machine.run("accept", ID)
    assert path.read_bytes() == copy.read_bytes() == edited != SKILL
    with pytest.raises(sqlite3.OperationalError):
        verdict_log.undo(context, ID)
    machine.run("undo", ID)
    assert path.read_bytes() == copy.read_bytes() == SKILL


def test_a_failed_write_puts_back_the_other_copies(machine, context, monkeypatch):
    path, copy = install(machine), install(machine, ".codex/skills")
    remind(context, path).unwrap()
    write = files.write_atomically

    def disk_full(target, content, **more):
        if target == copy:
            raise OSError("disk full")
        write(target, content, **more)

    monkeypatch.setattr(files, "write_atomically", disk_full)
    with pytest.raises(Refused, match="disk full"):
        verdict_log.decide(context, ID, "accept")
    assert path.read_bytes() == copy.read_bytes() == SKILL


def test_undo_refuses_a_patch_whose_text_the_owner_edited(machine, context):
    path = install(machine)
    patch(context, path).unwrap()
    assert "for reminders" in refused(machine, "accept", ID, "--text", "Other words.")
    verdict_log.decide(context, ID, "accept")
    path.write_bytes(path.read_bytes().replace(b"Migrate it.", b"Migrate all."))
    assert "edited since" in refused(machine, "undo")
    assert b"Migrate all." in path.read_bytes()


def test_a_skill_lesson_changes_the_skill_only_for_all_projects(machine, context):
    path = install(machine)
    words = {"source": "model", "project": "shop", "trigger": "shipping", "advice": "Migrate."}
    detail = {"skill": "ship", "reminder": LINE}
    with transaction(context.db):
        queue.save(
            context.db, Proposal(id="L-1", signature=Signature("k"), created_at=0, detail=detail, **words)
        )
    machine.run("accept", "L-1")
    assert path.read_bytes() == SKILL
    machine.run("accept", "L-1", "--all-projects")
    assert reminders_in(path.read_bytes()) == [LINE]
    verdict_log.decide(context, "L-1", "accept", text="My words.")
    assert reminders_in(path.read_bytes()) == ["My words."]
    machine.run("accept", "L-1", "--this-project")
    assert path.read_bytes() == SKILL


def test_a_new_skill_goes_to_each_agent_and_is_removed_only_if_unedited(machine, context):
    for agent in (".claude", ".codex"):
        (machine.home / agent).mkdir()
    proposed_edits.stage_new_skill(context, staging(), "ship", SKILL.decode()).unwrap()
    machine.run("accept", ID)
    made = sorted(machine.home.rglob("SKILL.md"))
    assert made == [machine.home / agent / "skills/ship/SKILL.md" for agent in (".claude", ".codex")]
    assert (
        "taken"
        in proposed_edits.stage_new_skill(context, staging("b"), "ship", SKILL.decode()).failure().reason
    )
    made[1].write_bytes(SKILL + MINE)
    assert "edited" in refused(machine, "undo")
    assert made[0].read_bytes() == SKILL
    made[1].write_bytes(SKILL)
    machine.run("undo")
    assert not list(machine.home.rglob("ship"))


def test_staging_merges_repeats_and_refuses_strangers_and_rejected_text(machine, context):
    path, stray = install(machine), install(machine, "elsewhere")
    outside = skills.Skill("ship", str(stray.parent), str(stray), (), 0)
    assert "not a skill" in proposed_edits.stage_reminder(context, staging(), outside, LINE).failure().reason
    remind(context, path).unwrap()
    assert "has the id" in remind(context, path, "Other.").failure().reason
    path.write_bytes(SKILL + MINE)
    assert remind(context, path, proposal_id="b").unwrap().id == ID
    verdict_log.decide(context, ID, "accept")
    assert "already has" in remind(context, path, proposal_id="b").failure().reason
    verdict_log.decide(context, ID, "reject")
    assert "rejected" in remind(context, path, LINE.replace(" ", "  "), "b").failure().reason


def test_real_skills_come_back_byte_for_byte(machine, context, shared):
    samples = sorted((shared / "samples/public/skills").rglob("SKILL.md"))
    assert samples
    for number, sample in enumerate(samples):
        path = install(machine, content=sample.read_bytes())
        proposal = remind(context, path, proposal_id=f"run-{number}/pi").unwrap()
        verdict_log.decide(context, proposal.id, "accept")
        assert LINE in reminders_in(path.read_bytes())
        verdict_log.undo(context, proposal.id)
        assert path.read_bytes() == sample.read_bytes()


def test_a_reminder_that_the_owner_wrote_in_is_accepted_and_never_removed(machine, context):
    path = install(machine)
    remind(context, path).unwrap()
    by_hand = SKILL + f"<!-- reminders:start -->\n{LINE}\n<!-- reminders:end -->\n".encode()
    path.write_bytes(by_hand)
    assert "already says this" in machine.run("accept", ID).stdout
    verdict_log.undo(context, ID)
    assert path.read_bytes() == by_hand
