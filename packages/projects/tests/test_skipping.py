import pytest

from rem_reflect.projects import is_excluded, reason_to_skip


@pytest.mark.parametrize(
    ("agent", "cwd", "in_repository", "reason"),
    [
        ("codex", "/tmp/try-1", False, "run in a temporary folder"),
        ("codex", "C:\\Users\\me\\AppData\\Local\\Temp\\x", False, "run in a temporary folder"),
        ("codex", "/tmp/clone", True, None),
        ("codex", "/tmp/home/notes", False, None),
        ("codex", "/tmpl/site", False, None),
        ("codex", "/Users/me/Documents/Codex/2026-05-01/chat", False, "a Codex desktop chat"),
        ("claude-code", "/tmp/try-1", False, None),
        ("claude-code", "/Users/me/Documents/Codex/chat", False, None),
        ("no-such-agent", "/tmp/try-1", False, None),
        ("pi", "/tmp/rem-reflect-oneshot-a1", False, "our own one-shot call"),
    ],
)
def test_what_is_skipped(agent, cwd, in_repository, reason):
    assert reason_to_skip(agent, cwd, "/tmp/home", in_repository=in_repository) == reason


def test_an_exclusion_names_a_project_or_a_folder_and_all_below_it():
    exclude = {"/work/client", "example.com/acme/secret"}
    assert is_excluded("/work/client/api", "other", exclude)
    assert is_excluded(None, "example.com/acme/secret", exclude)
    assert not is_excluded("/work/client-two", None, exclude)
