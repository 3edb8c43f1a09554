import pytest

from rem_reflect.lessons import Call, Said, Session, Signature
from rem_reflect.receipts import Observer

NPM = Signature(
    "command:npm test", "", ("npm", "test"), ("test",), error="Missing script", fix="pnpm test <file>"
)
PUSH = Signature("needs:git:-u", "", ("git", "push"), error="has no upstream", fix="git push -u origin @")
GLOB = Signature("shell:glob", error="no matches found")
PATH = Signature("path:lint.yml", path="lint.yml", fix="lint.yaml")
TOOL = Signature("argument:Task:type", "Task", error="not found")
BLOCKED = Signature("blocked:terraform apply", "", ("terraform", "apply"), ("apply",))
PIP = Signature("dont:pip", terms=("pip",))


def call(target, outcome="ok", output="", kind="shell", tool="Bash", at=5):
    return Call(1, at, tool, kind, target, outcome, 2, output)


def observer(*calls, said=(), **more):
    prompts = tuple(Said(n, 10 * n, text) for n, text in enumerate(said))
    return Observer(Session("codex", "s", "f", "/repo", prompts, calls, **more))


def word(seen):
    if seen is None:
        return None
    return "repeat" if seen.repeated else "caught" if seen.caught else "worked" if seen.worked_at else "clean"


@pytest.mark.parametrize(
    ("signature", "made", "expected"),
    [
        (NPM, call("cd a && npm test", "failed", "missing script: test"), "repeat"),
        (NPM, call("npm test | tail", "ok", "Missing script"), "repeat"),
        (NPM, call("npm test", None), "repeat"),
        (NPM, call("pnpm test a.ts"), "clean"),
        (NPM, call("echo npm test"), None),
        (NPM, call("npm test"), "worked"),
        (NPM, call("npm test || true"), None),
        (NPM, call("npm test", "blocked", "[rem-reflect] L-1: Missing script"), "caught"),
        (NPM, call("npm test", "failed", "1 failed <rem-reflect>Missing script</rem-reflect>"), None),
        (PUSH, call("git push"), "clean"),
        (PUSH, call("git push", None), None),
        (PUSH, call("git push", "failed", "x has no upstream branch"), "repeat"),
        (GLOB, call("ls *.x", "failed", "zsh: no matches found"), "repeat"),
        (GLOB, call("ls '*.x'"), "clean"),
        (GLOB, call("ls"), None),
        (Signature("shell:stale-cd"), call("cd a", "failed", "cd: a: No such file or directory"), "repeat"),
        (PATH, call("/repo/lint.yml", "failed", "File does not exist", "read"), "repeat"),
        (PATH, call("cat ./lint.yaml"), "clean"),
        (PATH, call("/repo/lint.yml", kind="read"), "worked"),
        (PATH, call("/repo/web/lint.yml", kind="read"), None),
        (TOOL, call("x", "failed", "Agent not found", "agent", "Task"), "repeat"),
        (TOOL, call("x", kind="agent", tool="Task"), "clean"),
        (BLOCKED, call("terraform apply", "denied", "no"), "repeat"),
        (BLOCKED, call("ls"), "clean"),
        (Signature("model:vague"), call("ls"), None),
    ],
)
def test_what_a_call_shows(signature, made, expected):
    assert word(observer(made).lesson(signature)) == expected


@pytest.mark.parametrize(
    ("said", "automated", "expected"),
    [
        (["add a flag", "Never use pip."], False, "repeat"),
        (["add a flag"], False, "clean"),
        (["<rem-reflect>\nNever use pip.\n</rem-reflect>\nadd a flag"], False, "clean"),
        (["Never use pip."], True, None),
    ],
)
def test_what_the_owner_s_words_show(said, automated, expected):
    assert word(observer(call("ls"), said=said, automated=automated).lesson(PIP)) == expected


def test_only_trouble_after_the_load_counts_against_a_skill():
    failing, none = observer(call("make", "failed", "boom", at=5)), Signature("")
    assert failing.skill_edit(none, 4).repeated
    assert not failing.skill_edit(none, 6).repeated
    assert not failing.skill_edit(NPM, 4).repeated
    assert observer(said=["go", "No, that's wrong"]).skill_edit(none, 4).repeated
