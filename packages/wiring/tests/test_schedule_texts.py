import plistlib
import re
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rem_reflect import wiring

DAY = 86_400
WORDS = st.text("ab 学é%$'\"\\&<;#’", min_size=1)
TABLES = st.lists(st.sampled_from(["", "# mine", "MAILTO=x", "0 1 * * * rem-reflect stats\r"]))
WELL = wiring.Pulse(10 * DAY, 9 * DAY, "success", None, None, locked=False, armed=True, can_schedule=True)


@given(WORDS, WORDS)
def test_launchd_gets_each_word_as_it_is(program, store):
    agent = plistlib.loads(wiring.launchd_plist(wiring.Job((program,), {"S": store}), "label").encode())
    assert agent["ProgramArguments"] == [program, "run", "--trigger", "timer", "--if-due"]
    assert agent["EnvironmentVariables"] == {"S": store}


def test_systemd_expands_nothing_in_a_path():
    service, timer = wiring.systemd_units(wiring.Job(("/a b/%h$X/学",), {"S": '/%h $X"\\'}))
    assert "ExecStart=/bin/sh -c \"exec '/a b/%%h$$X/学' run --trigger timer\"\n" in service
    assert 'Environment="S=/%%h $X\\"\\\\"\n' in service
    assert "Persistent=true" in timer


def test_a_task_holds_nothing_that_windows_would_expand():
    job = wiring.Job((r"C:\O'x %TMP% & 学\r.exe",), {"PATH": "C:\\a’b"})
    assert wiring.task_xml(job, "{arguments}").partition("-Command ")[2] == (
        r""""$env:PATH=('C:\a'+[char]8217+'b')+';'+$env:PATH; """
        r"""&amp; ('C:\O'+[char]39+'x '+[char]37+'TMP'+[char]37+' &amp; 学\r.exe') """
        '''('run') ('--trigger') ('timer'); exit $LASTEXITCODE"'''
    )


@given(WORDS)
def test_every_cron_reads_the_same_path(script):
    line = wiring.with_cron_entry("", script)
    assert not re.search(r"(?<!\\)%|\\\\", line)
    assert shlex.split(line)[6] == shlex.split(line.replace("\\%", "%"))[6] == script


@given(TABLES, WORDS)
def test_a_cron_entry_is_added_once_and_leaves_no_trace(lines, script):
    table = "".join(line + "\n" for line in lines)
    added = wiring.with_cron_entry(wiring.with_cron_entry(table, "/old"), script)
    assert len(wiring.cron_entries(added)) == 1
    assert wiring.with_cron_entry(added + "# later\n", script) == added + "# later\n"
    assert wiring.with_cron_entry(added, None) == table


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({}, None),
        ({"last_start": 8 * DAY}, None),
        ({"last_start": 8 * DAY - 1}, "2 days ago"),
        ({"last_start": None}, "no run yet"),
        ({"last_status": "failed", "last_error": "disk full"}, "disk full"),
        ({"last_status": "running"}, "it was stopped"),
        ({"last_status": "running", "locked": True}, None),
        ({"last_status": "running", "locked": True, "last_start": 0}, "holds the lock"),
        ({"armed": False, "last_timer_start": 9 * DAY}, "rem-reflect setup"),
        ({"armed": False, "can_schedule": False, "last_timer_start": 0}, "--trigger timer"),
        ({"armed": False, "can_schedule": False, "last_timer_start": 9 * DAY}, None),
    ],
)
def test_what_is_wrong_with_the_job(facts, said):
    problems = wiring.job_problems(replace(WELL, **facts))
    assert [said in problem for problem in problems] == ([True] if said else [])
