# ruff: noqa: N999 (a command's module has the command's name)
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from rem_reflect import exchange
from rem_reflect.host import settings
from rem_reflect.store.database import transaction

from .. import options, terminal
from ..context import Context
from ..refusal import granted
from ..transfer import sno_store
from ..transfer.record_types import Import, ImportReport, take

_NAMED = 10


def command(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE|FOLDER]",
            help="An export (- is standard input), or a store of Sno's rem-reflect. Default: our folder.",
            show_default=False,
        ),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Let imported guards and checks stop agents.")
    ] = False,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Take over the store of Sno's rem-reflect, or merge a file that `export` wrote.

    Examples: `rem-reflect import --dry-run`, `rem-reflect import lessons.jsonl`
    """
    context = Context()
    path = context.store if source is None else Path(source)
    job = Import(context, ImportReport(str(path), dry_run), guards=yes)
    found: exchange.Original | exchange.Reading
    if source is None or (source != "-" and path.is_dir()):
        found = sno_store.read(path)
    else:
        found = granted(exchange.read(sys.stdin.buffer.read() if source == "-" else path.read_bytes()))
    with transaction(context.db, durable=True):
        if isinstance(found, exchange.Original):
            sno_store.move_in(job, path, found)
        else:
            take(job, found)
        if dry_run:
            context.db.rollback()
    if as_json:
        terminal.print_json(job.report)
    else:
        _print(context, job.report)


def _print(context: Context, report: ImportReport) -> None:
    source = "standard input" if report.source == "-" else report.source
    terminal.say(f"{'Would import' if report.dry_run else 'Imported'} from {source}:")
    for name, counts in report.counts.items():
        terminal.say(f"{name}: " + ", ".join(f"{n:,} {outcome}" for outcome, n in counts.items()), indent=2)
    if not report.counts:
        terminal.say("nothing", indent=2)
    if report.skipped:
        more = f" (the first {_NAMED}; --json lists all)" if len(report.skipped) > _NAMED else ""
        terminal.say((f"Skipped {terminal.count(len(report.skipped), 'unusable record')}{more}:", "yellow"))
        for reason in report.skipped[:_NAMED]:
            terminal.say(reason, indent=2)
    for name, number in report.unknown_types.items():
        terminal.say(f"Skipped {terminal.count(number, 'record')} of the unknown type {name}.")
    for notice in report.notices:
        terminal.say(notice)
    if report.project_names:
        terminal.say(
            "Sno's rem-reflect named these folders. For their lessons to be recalled there, add the names under "
            f"[projects] in {context.store / settings.FILE_NAME}, then run `rem-reflect collect`:"
        )
        for pair in report.project_names.items():
            terminal.say(" = ".join(json.dumps(each, ensure_ascii=False) for each in pair), indent=2)
