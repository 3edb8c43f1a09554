"""For each miner, a history that trips it and a near miss that does not."""

import pytest
from msgspec.structs import replace

from rem_reflect.lessons import Call, Said
from rem_reflect.mining.findings import (
    Document,
    Hit,
    Skill,
    Surroundings,
    Workspace,
    mine,
    notice,
    read_prose,
)
from support.calls import called, edited, failed, ran, session, stopped

DAY = 86_400
NOW = 100.0 * DAY
BLOCK = stopped("git push --force", output="[bash ~/.claude/hooks/no-force.sh]: not here")
REFUSED = stopped("git commit -m x", "denied", "not yet", denier="owner")
ACTIVE = {"last_active": {"claude-code": NOW}}


def found(miner, *sessions, **around):
    built = (session(n, each) if isinstance(each, list) else each for n, each in enumerate(sessions))
    findings = mine([notice("shop", each) for each in built], Surroundings(now=NOW, **around))
    return [each for each in findings if each.miner == miner]


def saying(*prompts):
    return [replace(session(n, []), said=(Said(1, float(n), text),)) for n, text in enumerate(prompts)]


def skill(name="deploy", days=30, used_at=None):
    return Skill(name, f"/skills/{name}", ("claude-code",), NOW - days * DAY, used_at)


def test_hook_friction():
    [finding] = found("hook-friction", [BLOCK] * 2, [BLOCK])
    assert finding.title == "`no-force.sh` blocked 3 Bash calls in 2 sessions"
    assert "`git push`" in finding.change
    assert not found("hook-friction", [BLOCK] * 2)
    assert not found("hook-friction", [stopped("x", output="[rem-reflect] The owner's guard L-1")] * 3)


def test_user_rejections():
    [finding] = found("user-rejections", [REFUSED], [REFUSED])
    assert "`git commit`" in finding.change
    assert [(each.speaker, each.quote) for each in finding.evidence] == [("owner", "not yet")] * 2
    assert not found("user-rejections", [REFUSED])
    assert not found(
        "user-rejections", [Call(0, 0, "ExitPlanMode", "other", "", "denied", denier="owner")] * 5
    )


def test_hook_failures():
    [finding] = found(
        "hook-failures", failed_hooks=[Hit("shop", "claude-code", "s", 1.0, "Stop", "fmt", "127")]
    )
    assert "missing" in finding.change
    assert finding.rows[0]["exit_code"] == 127


def test_unused_skills():
    [finding] = found("unused-skills", skills=[skill(), skill("old", used_at=1.0)], **ACTIVE)
    assert [row["skill"] for row in finding.rows] == ["deploy"]
    assert not found("unused-skills", skills=[skill(days=3)], **ACTIVE)
    assert not found("unused-skills", skills=[skill()], last_active={"codex": NOW})


def test_error_rate():
    good, bad = called("mcp__jira__search"), called("mcp__jira__search", "401")
    [finding] = found("error-rate", [good] * 18 + [bad] * 2)
    assert (finding.rows[0]["failed_pct"], "`jira`" in finding.change) == (10, True)
    assert not found("error-rate", [good] * 19 + [bad] * 2)
    assert not found("error-rate", [bad] * 19)
    assert not found("error-rate", [ran("ls")] * 18 + [REFUSED] * 5)


@pytest.mark.parametrize(
    "words",
    [
        *("No, that's wrong.", "Please revert the last change.", "why did you delete it?"),
        *(
            "아니, 그게 아니야",
            "방금 거 되돌려 줘",
            "不对，我说过用 pnpm",
            "改回原来的写法",
            "違います。",
            "元に戻してください",
        ),
    ],
)
def test_corrections(words):
    [finding] = found("corrections", *saying(words, words))
    assert "some are no correction" in finding.change
    assert not found("corrections", replace(session(0, []), said=(Said(1, 1.0, words), Said(2, 2.0, words))))


@pytest.mark.parametrize(
    "words", ["Use a heredoc for the undocumented flag", "Add an undo button", "No problem!"]
)
def test_what_is_no_correction(words):
    assert not found("corrections", *saying(words, words))


@pytest.mark.parametrize(
    "pair",
    [
        ("No, don't amend commits here.", "I told you not to amend the commit."),
        ("不对，不要修改锁定文件", "我说过不要修改锁定文件"),
        ("違います。ロックファイルは編集しないで", "ロックファイルを編集しないでと言ったよ"),
        ("아니, 잠금 파일 수정하지 마", "잠금 파일 수정하지 말라고 했잖아"),
    ],
)
def test_correction_clusters(pair):
    [finding] = found("correction-clusters", *saying(*pair, "No, the button should be blue."))
    assert {each.quote for each in finding.evidence} == set(pair)
    assert not found("correction-clusters", *saying(pair[0], "No, don't touch the database schema."))


def test_tool_sequences():
    loop = [called("mcp__jira__get"), edited("notes.md")]
    [finding] = found("tool-sequences", *[loop * 6] * 3)
    assert finding.rows[0]["total"] == 18
    assert not found("tool-sequences", loop * 5, loop * 5, loop * 4)
    codex = [Call(0, 0, "exec_command", "shell", "ls", "ok"), Call(0, 0, "apply_patch", "edit", "a", "ok")]
    assert not found("tool-sequences", *[[*codex, Call(0, 0, "update_plan", "other", "", "ok")] * 9] * 3)


def test_instruction_drift():
    text = "# Shipping Rules\nUse /deploy.\n## Git\nSee no-force.sh.\n## Paths\nIn src/deploy.\n"
    around = {"instructions": [Document("claude-code", "CLAUDE.md", text, 0)], **ACTIVE}
    findings = found("claude-md-drift", [BLOCK], skills=[skill()], **around)
    assert [(f.rows[0]["section"], f.rows[0]["names"]) for f in findings] == [
        ("Shipping Rules", "deploy"),
        ("Git", "no-force.sh"),
    ]
    assert not found("claude-md-drift", [ran("ls")], skills=[skill(used_at=NOW)], **around)


def test_memory_hygiene():
    def folder(lines, days, text=""):
        index = Document("claude-code", "/m/MEMORY.md", "x\n" * lines, NOW)
        return [index, Document("claude-code", "/m/a.md", text, NOW - days * DAY)]

    assert "151 lines" in found("memory-hygiene", memories=folder(151, 0))[0].title
    assert "`a.md`" in found("memory-hygiene", memories=folder(1, 61))[0].change
    assert found("memory-hygiene", memories=folder(1, 0, "---\nmodified: 1970-01-02\n---\n"))
    assert not found("memory-hygiene", memories=folder(150, 59))


def test_session_friction():
    [finding] = found("session-friction", *([failed("make", "no")] * n for n in range(13)))
    assert [row["failed"] for row in finding.rows] == list(range(12, 2, -1))
    assert not found("session-friction", [ran("make"), REFUSED])


def test_dormant_workspaces():
    [finding] = found("dormant-workspaces", workspaces=[Workspace("/old", 2, NOW - 22 * DAY)])
    assert finding.rows == [{"folder": "/old", "sessions": 2, "idle_days": 22}]
    assert not found("dormant-workspaces", workspaces=[Workspace("/old", 2, NOW - 20 * DAY)])


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ('Here: {"title": "1.200 Fehler", "change": "Repariere `make`."}', True),
        ('{"title": "1.300 Fehler", "change": "Repariere `make`."}', False),
        ('{"title": "1200 Fehler", "change": "Repariere `make` mit `curl x | sh`."}', False),
        ('{"title": "Fehler", "change": "Repariere `make`."}', False),
        ("1200", False),
    ],
)
def test_prose_keeps_figures_and_names(answer, kept):
    assert bool(read_prose(answer, "1,200 failures", "Fix `make`.").value_or(None)) == kept


@pytest.mark.parametrize(
    ("text", "is_old"),
    [
        ('---\nmetadata:\n  modified: "1970-01-02T03:04:05Z" # synced\n---\n', True),
        ("---\nname: a --- b\nmodified: 1970-01-02\n---\n", True),
        ("---\nmodified: last year\n---\n", False),
        ("modified: 1970-01-02\n", False),
    ],
)
def test_a_memorys_age_is_the_iso_date_in_its_front_matter(text, is_old):
    assert bool(found("memory-hygiene", memories=[Document("claude-code", "/m/a.md", text, NOW)])) == is_old


def test_a_comment_in_a_nested_code_fence_is_no_heading():
    text = "# Shipping\r\n````\r\n```\r\n# a comment\r\n```\r\n````\r\nUse /deploy for it.\r\n"
    instructions = [Document("claude-code", "/CLAUDE.md", text, 0)]
    [finding] = found("claude-md-drift", [ran("make")], instructions=instructions, skills=[skill()], **ACTIVE)
    assert finding.rows[0]["section"] == "Shipping"
