"""`audit`, and the replay that `show` gives, on transcripts in a scratch home."""

import json

from rem_reflect import lessons
from rem_reflect.transcripts import Prompt, ToolResult
from support import transcript_lines as lines
from support.stories import claude_session, learned

DRAFT = "run `gh pr create` with `--draft`"
TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
BODY = "A line about the change.\n" * 60


def opened(options):
    return (f"gh pr create --body \"$(cat <<'EOF'\n{BODY}EOF\n)\" {options} --title '{BODY}'", 0, "")


def counts(machine, sentence, *more, **where):
    [found] = machine.json("audit", "--check", sentence, *more, **where)
    return found["chances"], found["breaks"], found["left_out"]


def test_a_command_that_the_store_cut_is_read_again_or_left_out(machine):
    root = machine.repository("shop")
    transcript = claude_session(machine.home, root, ("Open both", opened("--draft"), opened("")))
    assert counts(machine, DRAFT) == (2, 1, 0)
    assert counts(machine, DRAFT, "--since", "2999-01-01") == (0, 0, 0)
    assert counts(machine, DRAFT, cwd=machine.repository("other")) == (0, 0, 0)
    assert machine.json("queue") == []
    transcript.unlink()
    assert counts(machine, DRAFT) == (0, None, 2)


def test_every_file_of_a_patch_is_seen_and_its_text_is_redacted(machine):
    patch = f"*** Begin Patch\n*** Add File: a\n+a\n*** Add File: dist/b\n+key = {TOKEN}\n*** End Patch"
    call = lines.codex("response_item", type="custom_tool_call", call_id="c", name="apply_patch", input=patch)
    transcript = machine.home / ".codex/sessions/rollout-s.jsonl"
    transcript.parent.mkdir(parents=True)
    transcript.write_bytes(lines.jsonl(lines.codex_header(), call))
    assert counts(machine, "never edit `dist/**`") == (1, 1, 0)
    [found] = machine.json("audit", "--check", "never write `key =` in `dist/**`")
    [example] = found["examples"]
    assert example["line"] == 2
    assert example["quote"].startswith("key = ")
    assert TOKEN not in json.dumps(found)


def test_written_rules_are_judged_or_counted(machine):
    root = machine.repository("shop")
    (root / "CLAUDE.md").write_text(
        f"# Never mind\n- {DRAFT}\n- Always be brief.\n```\nmust not count\n```\n"
    )
    claude_session(machine.home, root, ("Open it", ("gh pr create --fill", 0, "")))
    said = machine.run("audit", cwd=root).stdout
    assert said.startswith("<rem-reflect>")
    machine.run("report")
    page = (machine.store / "reports/report.html").read_text()
    for words in ("CLAUDE.md:2", "Broken in 1 of 1", "gh pr create --fill", "1 written rule in"):
        assert words in said
        assert words in page
    assert "nearest form" in machine.run("audit", "--check", "no pushing", code=1).stderr


def test_show_replays_a_check_and_warns(machine):
    root, lesson_id = learned(machine)
    machine.rows("UPDATE proposals SET detail = json_set(detail, '$.check', 'never run `git push`')")
    claude_session(machine.home, root, ("Push it", ("git push", 0, "")) * 6)
    assert machine.json("audit")[0]["id"] == lesson_id
    said = machine.run("show", lesson_id).stdout
    for words in ("would have stopped 6 of 6 `git` calls", "fires on most turns", "asked for 6"):
        assert words in said
    assert machine.json("show", lesson_id)["check_replay"]["breaks"] == 6


def test_its_json_is_never_evidence(machine):
    words = "Never merge on a Friday"
    command = f"git push -o 'Note. {words}. Thanks'"
    claude_session(machine.home, machine.repository("shop"), ("Ship it", (command, 0, "")))
    printed = machine.run("audit", "--check", "never run `git push`", "--json").stdout
    on_one_line = json.dumps(json.loads(printed))
    cut_short = printed[: printed.index("Thanks")]
    without_its_start = printed[printed.index('"quote"') :]
    for pasted in (printed, on_one_line, json.dumps(printed), cut_short, without_its_start):
        text = f"Always open a draft first. See {pasted}"
        assert "Always open a draft first." in lessons.own_sentences(text)
        assert words not in " ".join(lessons.own_sentences(text))
        events = [Prompt("s", "p", 1, 0, text), ToolResult("s", "c", 2, 0, "ok", pasted)]
        assert lessons.find_evidence(events, [words], agent="codex", file="f", now=0) is None
