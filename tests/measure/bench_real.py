"""The first `run` on real histories, whose prompts cost more to draft from than generated ones."""

import re
import tarfile
from functools import partial

from support.machine import Machine
from support.stories import claude_session

from .bench_ingest import FLOOR
from .timing import Contender, race, removing

# A UUID, or the id of a call or response. The group is all but one character of it.
_IDS = (
    re.compile(rb"(-[0-9a-f]{4}-[0-9a-f]{11})[0-9a-f]"),
    re.compile(rb'("(?:toolu|msg|req|call)_[0-9A-Za-z]{11})[0-9A-Za-z]'),
)


def measure(samples, scratch, programs, first_release, rounds):
    team, five, fifty = (Machine(scratch / name, programs) for name in ("team", "five", "fifty"))
    team_archive = samples / "team-history" / "home.tar.xz"
    _unpack(team_archive, team.home)
    for archive in (team_archive, *sorted(samples.glob("histories/*/home.tar.xz"))):
        _unpack(archive, five.home)
    _write_copies(five.home, fifty.home, 10)

    print(f"## The first `run` on a team's real history, best of {rounds}\n")
    now = _first_run("This version", team, programs, target=0.65)
    race([_first_run("0.1.0", team, first_release), now], team.env, rounds, memory=False)
    for title, machine, times in (("Five real histories", five, rounds), ("Ten times them", fifty, 1)):
        print(f"## {title}, best of {times}\n")
        floor = Contender("Floor: `json.loads`", [[programs / "python", "-c", FLOOR, machine.home]])
        run = [[programs / "rem-reflect", "run", "--since", "all"]]
        contenders = [
            floor,
            _first_run("The first `run`", machine, programs),
            Contender("Nothing new: `run`", run),
            Contender("One new session: `run`", run, partial(_add_session, machine)),
        ]
        race(contenders, machine.env, times, memory=False)


def _add_session(machine):
    """Adds a session to the project with the most, which the next run must then draft again."""
    [(folder,)] = machine.rows("SELECT cwd FROM sessions GROUP BY cwd ORDER BY count(*) DESC LIMIT 1")
    claude_session(machine.home, folder)


def _first_run(name, machine, programs, target=None):
    command = [programs / "rem-reflect", "run", "--since", "all"]
    return Contender(name, [command], removing(machine.store), target=target)


def _unpack(archive, home):
    with tarfile.open(archive) as opened:
        opened.extractall(home, filter="data")


def _write_copies(home, target, copies):
    """Each copy gets ids of its own, or it would be read as a fork and counted once."""
    for path in sorted(home.rglob("*.jsonl")):
        name, content = _with_gaps(bytes(path.relative_to(home))), _with_gaps(path.read_bytes())
        for copy in range(copies):
            digit = str(copy).encode()
            written = target / name.replace(b"\0", digit).decode()
            written.parent.mkdir(parents=True, exist_ok=True)
            written.write_bytes(content.replace(b"\0", digit))


def _with_gaps(text):
    """The text with one character of each id replaced by a NUL, which JSON never holds."""
    for pattern in _IDS:
        text = pattern.sub(lambda found: found[1] + b"\0", text)
    return text
