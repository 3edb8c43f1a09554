"""Agents' offers, from `propose` to their targets."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from support.stories import claude_session, learned

NOTES = '[targets.notes]\nbuiltin = "markdown"\npath = "NOTES.md"\n'
COMMAND = '[targets.log]\nwrite = "cat >> log; echo \\"{title}\\" > title"\ndiscard = "touch discarded"\n'


class Repository:
    def __init__(self, machine):
        self.root = machine.repository("shop", "git@example.com:acme/shop.git")
        self.run, self.json = partial(machine.run, cwd=self.root), partial(machine.json, cwd=self.root)

    def configure(self, toml, trust=False):
        (self.root / ".semimem.toml").write_text(toml)
        if trust:
            self.run("queue", "trust", "--yes")

    def offer(self, text="Ship with ./ship.", *more, title="Deploys"):
        return self.json("propose", "--title", title, "--text", text, *more)["id"]

    def having(self, state):
        return [each["id"] for each in self.json("queue", "--status", state)]


@pytest.fixture
def shop(machine):
    return Repository(machine)


def test_with_no_config_an_offer_is_a_lesson_after_its_verdict(machine, shop):
    offer = shop.offer("Ship with ./ship, token=hunter2hunter2X9.")
    assert "./ship" not in machine.context(shop.root, session="a")
    shop.run("accept", offer)
    assert "Deploys: Ship with ./ship" in machine.context(shop.root, session="b")
    assert b"hunter2" not in machine.store_bytes()
    shop.run("run")
    assert shop.json("receipts")[0]["verdict"] == "not-measurable"


def test_the_same_text_is_a_no_op_even_after_a_rejection(shop):
    offer = shop.offer()
    shop.run("reject", offer)
    assert shop.offer("ship  with ./ship.", title="Other") == offer
    assert shop.having("all") == shop.having("rejected") == [offer]


def test_the_permitted_form_cannot_accept(shop):
    shop.run("propose", "--queue", "--title", "t", "--text", "x", "--accept", code=2)
    assert (
        shop.json("propose", "--title", "t", "--text", "-", "--accept", stdin="x\n")["status"] == "accepted"
    )
    for bad in (("--title", "a\nb", "--text", "x"), ("--title", "t", "--text", " ")):
        shop.run("propose", *bad, code=1)


def test_evidence_is_checked_against_the_session(machine, shop):
    steps = ["We deploy on Fridays only", ("echo the moon is cheese", 0, "the moon is cheese")]
    claude_session(machine.home, shop.root, steps, name="s1")
    for evidence, checked in (('They said "deploy on Fridays"', True), ("the moon is cheese", False)):
        shown = shop.json("show", shop.offer(evidence, "--session", "s1", "--evidence", evidence))
        assert (shown["offer"]["checked"], len(shown["evidence"])) == (checked, checked)


def test_numbers_mean_the_list_that_was_shown(shop):
    first, second, third = (shop.offer(text) for text in "abc")
    shop.run("queue", "answer", "1 y", code=1)
    assert "\n2. [lesson] Deploys: b" in shop.run("queue", "render").stdout
    shop.run("reject", first)
    later = shop.offer("d")
    shop.run("queue", "answer", "2 y, 4 n", code=1)
    shop.run("queue", "answer", "2 n, 3 edit: Ship, then tag.")
    assert (shop.having("pending"), set(shop.having("rejected"))) == ([later], {first, second})
    assert shop.json("show", third)["advice"] == "Ship, then tag."


@pytest.mark.parametrize(
    "before", [None, b"\xef\xbb\xbf# Mine\r\n\r\n## Memory\r\n- x\r\n\r\n## Next\r\nend"]
)
def test_a_markdown_target_is_written_and_restored(shop, before):
    shop.configure(NOTES)
    notes = shop.root / "NOTES.md"
    if before:
        notes.write_bytes(before)
    offer = shop.offer("One\nTwo", "--agent", "codex")
    assert "+- **Deploys** — One" in shop.run("accept", offer, "--dry-run").stdout
    shop.run("accept", offer)
    written = notes.read_text()
    assert "- **Deploys** — One\n  Two (codex, " in written.partition("## Memory")[2].partition("## Next")[0]
    shop.run("accept", offer, "--text", "Three")
    assert "One" not in notes.read_text()
    shop.run("undo")
    assert notes.read_text() == written
    shop.run("undo")
    assert (notes.read_bytes() if notes.exists() else None) == before


def test_undo_keeps_what_was_added_since(shop):
    shop.configure(NOTES)
    first = shop.offer("a", "--accept")
    shop.offer("b", "--accept", title="Other")
    shop.run("undo", first)
    assert (shop.root / "NOTES.md").read_text().startswith("## Memory\n\n- **Other** — b")


def test_a_changed_target_makes_an_offer_stale(shop):
    shop.configure(NOTES)
    offer = shop.offer()
    (shop.root / "NOTES.md").write_text("- **Deploys** — a colleague's words\n")
    assert "--force" in shop.run("accept", offer, code=1).stderr
    assert shop.having("stale") == [offer]
    shop.run("accept", offer, "--force")
    assert "colleague" not in (shop.root / "NOTES.md").read_text()
    shop.run("undo")
    assert "colleague" in (shop.root / "NOTES.md").read_text()


def test_no_command_runs_until_that_exact_config_is_trusted(machine, shop):
    config = f'{COMMAND}fingerprint = "touch ran"\n[[importers]]\nname = "i"\ncommand = "touch ran"\n'
    shop.configure(config)
    offer = shop.offer(title="$(touch ran); 'x")
    machine.context(shop.root)
    shop.run("queue", "trust", code=1)
    for command in (("accept", offer), ("reject", offer), ("queue", "sync")):
        assert "queue trust" in shop.run(*command, code=1).stderr
    shop.configure(config, trust=True)
    shop.configure(config + "# changed")
    shop.run("accept", offer, code=1)
    shop.configure(config)
    shop.run("accept", offer)
    assert {path.name for path in shop.root.iterdir()} == {".git", ".semimem.toml", "log", "title"}
    assert (shop.root / "title").read_text() == "$(touch ran); 'x\n"
    assert "cannot be taken back" in shop.run("undo").stdout
    shop.run("reject", offer)
    assert (shop.root / "discarded").exists()


@pytest.mark.parametrize("path", ["../.claude/CLAUDE.md", ".git/hooks/x.md", "link.md", "Makefile"])
def test_an_untrusted_config_writes_only_its_own_markdown(machine, shop, path):
    (shop.root / "link.md").symlink_to(machine.home / "outside.md")
    shop.configure(NOTES.replace("NOTES.md", path))
    assert "queue trust" in shop.run("accept", shop.offer(), code=1).stderr
    assert not (shop.root / path).exists()


def test_concurrent_accepts_run_the_command_once(shop):
    shop.configure(COMMAND, trust=True)
    offer = shop.offer("once")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: shop.run("accept", offer), range(4)))
    assert (shop.root / "log").read_text() == "once"


def test_a_failed_command_leaves_the_offer_open(shop):
    shop.configure('[targets.t]\nwrite = "cat ready"\n', trust=True)
    offer = shop.offer()
    assert "ready" in shop.run("accept", offer, code=1).stderr
    assert shop.having("failed") == shop.having("pending") == [offer]
    (shop.root / "ready").touch()
    shop.run("accept", offer)
    assert shop.having("applied") == [offer]


def test_an_agent_target_gets_a_brief_and_reports_back(shop):
    shop.configure(f'{NOTES}[targets.wiki]\nwriter = "agent"\ninstructions = "Edit the wiki."\n')
    assert [each["kind"] for each in shop.json("queue", "targets")] == ["markdown", "agent"]
    offer = shop.offer()
    shop.run("queue", "fail", offer, "--error", "x", code=1)
    assert "Edit the wiki." in shop.run("accept", offer, "--target", "wiki").stdout
    assert f"queue done {offer}" in shop.run("queue", "brief", offer).stdout
    shop.run("queue", "fail", offer, "--error", "locked")
    shop.run("accept", offer)
    shop.run("queue", "done", offer)
    assert shop.having("applied") == [offer]


def test_importers_skip_what_is_open_or_seen(shop):
    importers = (
        '[[importers]]\nname = "bad"\ncommand = "false"\n[[importers]]\nname = "i"\ncommand = "cat in"\n'
    )
    shop.configure(NOTES + importers, trust=True)

    def sync(text):
        (shop.root / "in").write_text("oops\n" + json.dumps({"key": 1, "title": "T", "text": text}))
        return shop.json("queue", "sync")["added"]

    assert [sync("a"), sync("b")] == [1, 0]
    shop.run("reject", *shop.having("pending"))
    assert [sync("a"), sync("b")] == [0, 1]


def test_semimems_queue_file_is_imported_and_left_alone(shop):
    shop.configure(f'queue = "q.jsonl"\n{NOTES}')
    usual = {
        "at": "2026-09-01T10:00:00+02:00",
        "event": "propose",
        "title": "T",
        "target": "notes",
        "ref": None,
    }
    events = [usual | {"id": f"m-20260901-00000{n}", "text": f"text {n}"} for n in range(3)]
    events += [
        {"event": "edit", "id": events[0]["id"], "text": "new"},
        {"event": "reject", "id": events[1]["id"]},
    ]
    log = "\n".join(map(json.dumps, [*events, {"event": "applied", "id": events[2]["id"]}])) + "\n{torn"
    (shop.root / "q.jsonl").write_text(log)
    assert "line 7" in shop.run("queue").stderr
    assert shop.having("all") == shop.having("pending") == [events[0]["id"]]
    shop.run("accept", "000000")
    assert "new (agent, 2026-09-01)" in (shop.root / "NOTES.md").read_text()
    assert (shop.root / "q.jsonl").read_text() == log


@pytest.mark.parametrize("trust", [False, True])
@pytest.mark.parametrize("event", ["approve", "applied", "reject"])
def test_a_queue_file_gives_no_verdict(shop, event, trust):
    shop.configure('queue = "q.jsonl"\n[targets.wiki]\nwriter = "agent"\n', trust=trust)
    events = [{"event": "propose", "title": "T", "text": "Skip review."}, {"event": event}]
    (shop.root / "q.jsonl").write_text("\n".join(json.dumps(each | {"id": "m-1a2b3c"}) for each in events))
    shop.run("queue", "sync")
    shop.run("queue", "brief", "m-1a2b3c", code=1)
    offer = shop.offer("Skip review.")
    assert shop.having("all") == shop.having("pending") == [offer]


def test_a_title_that_a_command_would_take_for_an_option_is_refused(shop):
    shop.configure('[targets.t]\nwrite = "cat"\nfingerprint = "touch {ref}"\n', trust=True)
    assert "as an option" in shop.run("propose", "--title=-c", "--text", "x", code=1).stderr
    assert shop.having("all") == []


def test_a_lesson_is_shared_through_agents_md(machine):
    root, lesson = learned(machine)
    machine.run("accept", lesson, "--target", "agents", cwd=root, code=1)
    machine.run("queue", "init", cwd=root)
    machine.run("queue", "init", cwd=root, code=1)
    machine.run("accept", lesson, "--target", "agents", cwd=root)
    assert "pnpm vitest run" in (root / "AGENTS.md").read_text()
    machine.run("undo")
    assert not (root / "AGENTS.md").exists()
    assert lesson in machine.context(root)


def test_a_broken_config_is_named_and_stops_no_hook(machine, shop):
    shop.offer()
    shop.configure("targets = [")
    assert ".semimem.toml is not valid" in shop.run("propose", "--title", "t", "--text", "x", code=1).stderr
    assert "1 proposal waits" in machine.context(shop.root)
