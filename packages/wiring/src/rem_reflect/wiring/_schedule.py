"""The daily job in each scheduler's own language."""

import plistlib
import re
import shlex
from html import escape

from msgspec import Struct

_HOUR, _MINUTE = 3, 17
_CRON_MARK = "# added by rem-reflect setup"
# PowerShell ends a string at a curly quote too, and Task Scheduler expands %NAME% with no escape.
_UNSAFE_IN_POWERSHELL = re.compile("[%\"'\u2018-\u201e]")


class Job(Struct, frozen=True):
    """The daily run's command and environment. No text in them may hold a control character."""

    program: tuple[str, ...]
    environment: dict[str, str]

    def command(self, *, hourly: bool = False) -> list[str]:
        return [*self.program, "run", "--trigger", "timer", *(["--if-due"] if hourly else [])]


def systemd_units(job: Job) -> tuple[str, str]:
    """The service and the timer."""
    # systemd refuses a program whose path holds a quote or a backslash, so a shell starts it.
    start = _systemd_word("exec " + shlex.join(job.command())).replace("$", "$$")
    variables = (f"Environment={_systemd_word(f'{k}={v}')}" for k, v in job.environment.items())
    head = ["[Unit]", "Description=Daily rem-reflect run", ""]
    service = ["[Service]", "Type=oneshot", *variables, f"ExecStart=/bin/sh -c {start}"]
    service += ["Nice=10", "TimeoutStartSec=6h"]
    timer = ["[Timer]", f"OnCalendar=*-*-* {_HOUR:02}:{_MINUTE:02}:00", "Persistent=true", ""]
    timer += ["[Install]", "WantedBy=timers.target"]
    return "\n".join([*head, *service, ""]), "\n".join([*head, *timer, ""])


def launchd_plist(job: Job, label: str) -> str:
    """The launchd agent. It starts hourly, since launchd skips a start that was missed while powered off."""
    agent = {
        "Label": label,
        "ProgramArguments": job.command(hourly=True),
        "EnvironmentVariables": job.environment,
        "StartCalendarInterval": {"Minute": _MINUTE},
        "ProcessType": "Background",
    }
    return plistlib.dumps(agent).decode()


def task_xml(job: Job, template: str) -> str:
    """The Task Scheduler task, to be saved as UTF-16. A task has no environment, so PowerShell sets it."""
    steps = [
        f"$env:{name}={_powershell_word(value)}" + ("+';'+$env:PATH" if name == "PATH" else "")
        for name, value in job.environment.items()
    ]
    steps += ["& " + " ".join(map(_powershell_word, job.command())), "exit $LASTEXITCODE"]
    arguments = f'-NoProfile -NonInteractive -WindowStyle Hidden -Command "{"; ".join(steps)}"'
    return template.format(time=f"{_HOUR:02}:{_MINUTE:02}:00", arguments=escape(arguments, quote=False))


def cron_script(job: Job) -> str:
    """The script that cron starts. It is a separate file, since some crons cut a line at 1,000 bytes."""
    exports = (f"export {name}={shlex.quote(value)}" for name, value in job.environment.items())
    return "\n".join(["#!/bin/sh", *exports, "exec " + shlex.join(job.command(hourly=True)), ""])


def cron_entries(table: str) -> list[str]:
    """Our lines in a crontab. One that the owner has commented out is theirs."""
    return [line for line in table.split("\n") if _is_ours(line)]


def with_cron_entry(table: str, script: str | None) -> str:
    """The crontab with one hourly line for `script`, or with no line of ours."""
    wanted = (
        [f"{_MINUTE} * * * * /bin/sh {_cron_word(script)} >/dev/null 2>&1 {_CRON_MARK}"] if script else []
    )
    if cron_entries(table) == wanted:
        return table
    kept = [line for line in table.removesuffix("\n").split("\n") if not _is_ours(line)] if table else []
    return "".join(line + "\n" for line in kept + wanted)


def _is_ours(line: str) -> bool:
    return line.rstrip().endswith(_CRON_MARK) and not line.lstrip().startswith("#")


def _cron_word(text: str) -> str:
    # Cron ends a command at a bare %. Crons differ on who removes the backslash before it, and on
    # whether two backslashes are one, so the % goes outside the quotes and each backslash is quoted alone.
    special = {"'": "'\\''", "%": "'\\%'", "\\": "\\''"}
    return "'" + "".join(special.get(letter, letter) for letter in text) + "'"


def _systemd_word(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _powershell_word(text: str) -> str:
    return "('" + _UNSAFE_IN_POWERSHELL.sub(lambda found: f"'+[char]{ord(found[0])}+'", text) + "')"
