"""Adds our entries to agents' settings and to schedulers, and takes them out again."""

from ._agents import AGENTS
from ._command_hook import hooks_commands as hooks_commands
from ._commands import calls_original, launcher
from ._editing import filled, installed, removed, steps_left
from ._model import MARK, Hook, OwnFile, SharedFile
from ._model import Need as Need
from ._model import Unusable as Unusable
from ._needs import check_needs as check_needs
from ._needs import with_other_checks as with_other_checks
from ._plugin import PLUGIN_NAME as PLUGIN_NAME
from ._plugin import PLUGINS as PLUGINS
from ._schedule import Job, cron_entries, cron_script, launchd_plist, systemd_units, task_xml, with_cron_entry
from ._schedule_health import Pulse, job_problems

__all__ = [
    "AGENTS",
    "MARK",
    "Hook",
    "Job",
    "OwnFile",
    "Pulse",
    "SharedFile",
    "calls_original",
    "cron_entries",
    "cron_script",
    "filled",
    "installed",
    "job_problems",
    "launchd_plist",
    "launcher",
    "removed",
    "steps_left",
    "systemd_units",
    "task_xml",
    "with_cron_entry",
]
