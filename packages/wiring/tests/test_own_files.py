import json
import subprocess

import pytest

from rem_reflect import agents, wiring

HOOK = wiring.Hook("/home/a b/bin/rem-reflect-hook", guards=True)


def test_every_row_that_names_a_module_is_installed_in_the_tables_order():
    assert list(wiring.AGENTS) == [row.name for row in agents.AGENTS.values() if row.wiring]
    for setup in wiring.AGENTS.values():
        assert any(not isinstance(file, wiring.OwnFile) or file.is_hook for file in setup.files)


def test_a_template_gets_the_mark_and_the_hooks_settings():
    mark, settings = wiring.filled("__MARK__\n__SETTINGS__", "omp", HOOK).splitlines()
    assert mark == wiring.MARK
    assert json.loads(settings) == {
        "agent": "omp",
        "argv": [HOOK.program],
        "guards": True,
        "needs": ["commands"],
    }


def test_the_rules_permit_reading_and_offering_but_no_verdict():
    rules = wiring.filled("__RULES__", "codex", HOOK).splitlines()
    assert 'prefix_rule(pattern=["rem-reflect", "propose", "--queue"], decision="allow")' in rules
    for words in ('"accept"', '"reject"', '"answer"', '"propose"]', '"queue"]'):
        assert not any(words in rule for rule in rules)


@pytest.mark.parametrize(
    ("command", "is_snos"),
    [
        ("sno rem-reflect recall --agent codex", True),
        ('"C:\\bin\\sno.exe" rem-reflect recall', True),
        ("node /opt/rem-reflect.mjs recall", True),
        ("rem-reflect recall", False),
        ("sno rem-reflect run", False),
        ("casno rem-reflect recall", False),
    ],
)
def test_snos_hooks_are_told_from_ours(command, is_snos):
    assert wiring.calls_original(json.dumps({"command": command})) is is_snos


def test_the_cron_script_passes_awkward_values_unchanged():
    value = "it's $HOME; 100% `x`"
    job = wiring.Job(("/bin/sh", "-c", 'printf "%s|%s" "$PLACE" "$*"', "name"), {"PLACE": value})
    printed = subprocess.check_output(["/bin/sh", "-c", wiring.cron_script(job)], env={}, text=True)
    assert printed == f"{value}|run --trigger timer --if-due"
