import json
import subprocess

import pytest

from rem_reflect.proposals import offers

TITLE = """a  * "b" 'c' $(echo d) `echo e`; f \\"""


def read(command, key="write"):
    return offers.read_config(f'[targets.t]\nwriter = "agent"\n{key} = {json.dumps(command)}', "f")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("{title}", TITLE),
        ('"{title}"', TITLE),
        ("'{title}'", TITLE),
        ('"Add {title}s"', f"Add {TITLE}s"),
        ("--title='Add {title}'", f"--title=Add {TITLE}"),
        ("{title} # it's {title}", TITLE),
    ],
)
def test_a_value_arrives_whole_in_any_quotes(word, expected):
    command = f"printf '<%s>' {word}"
    read(command).unwrap()
    line, variables = offers.shell_line(command, {"title": TITLE})
    assert subprocess.check_output(["/bin/sh", "-c", line], env=variables, text=True) == f"<{expected}>"


@pytest.mark.parametrize("key", ["write", "fingerprint", "discard"])
@pytest.mark.parametrize(
    "command",
    [
        'sh -c "./put {title}"',
        "/bin/bash -lc {title}",
        "env A=1 timeout 5 ssh box put {title}",
        "docker exec box sh -c './put {title}'",
        'sh -c "./put $OFFER_TITLE"',
        'T={title}; sh -c "$T"',
        "T={title}; $T",
        "eval ./put {title}",
        "echo {title} | sh",
        "sh",
        "{title}",
        "true && ./{ref}",
        "python3 -c \"print('{title}')\"",
        "tool \"add('{title}')\"",
        "awk {title}",
        'cmd.exe /c "put {title}"',
        "PowerShell -Command put {title}",
        "./put.bat {title}",
        './put "$(echo {title})"',
        "./put `echo {title}`",
        "echo $(( {ref} ))",
        "cat <<E\n{title}\nE",
        "./put ${title}",
        './put "{title}',
    ],
)
def test_a_command_that_could_run_a_value_is_refused(command, key):
    assert f"The `{key}` of the target 't'" in read(command, key).failure().reason


@pytest.mark.parametrize(
    "command",
    [
        "python3 tools/put.py {title}",
        "python -m notes {title}",
        "sh ./put.sh {title}",
        "$HOME/bin/put {title} $(date)",
        "notes find {ref} | sed 's/a$/b/'",
        "TITLE={title} ./put",
        "ssh box 'cat >> notes'",
        "cat > notes/{id}.md 2>&1",
    ],
)
def test_ordinary_commands_are_read(command):
    assert read(command).unwrap().targets["t"].write == command


@pytest.mark.parametrize(
    ("command", "title", "fault"),
    [
        ("put {title}", "--exec=x", "as an option"),
        ('put "{title}"', "-x", "as an option"),
        ("put -- a; put {title}", "-x", "as an option"),
        ("cat > notes/{title}", "../x", "outside"),
        ("cat > {title}", "/x", "outside"),
        ("put -- {title}", "-x", None),
        ("put --title={title}", "-x", None),
        ("cat > notes/{title}", "a/b", None),
    ],
)
def test_a_value_is_never_an_option_or_a_way_out(command, title, fault):
    found = offers.fault_in_values(command, {"title": title})
    assert fault in found if fault else found is None
