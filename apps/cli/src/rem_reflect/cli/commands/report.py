import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from rem_reflect.host.files import write_atomically

from .. import options, terminal
from ..context import Context
from ..refusal import Refused
from ..report import page
from ..report.figures import gather


def command(
    since: options.Since = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here, not to the store's reports folder."),
    ] = None,
    in_browser: Annotated[bool, typer.Option("--open", help="Open the page in your browser.")] = False,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Write one HTML page of what went wrong, what waits for you and what has worked.

    Example: `rem-reflect report --since 2026-03-01 --open`
    """
    context = Context()
    path = (output or context.store / "reports" / "report.html").absolute()
    if output and not _may_replace(path):
        raise Refused(f"{path} is there already and is not a report. Give --output another file name.")
    content = page.html(gather(context, since or None)).encode(errors="replace")
    if not dry_run:
        write_atomically(path, content)
    if as_json:
        terminal.print_json({"path": str(path), "bytes": len(content), "written": not dry_run})
    else:
        terminal.say("Would write " if dry_run else "Wrote ", (str(path), "bold"))
        terminal.say(("It quotes your sessions, so read it before you share it.", "dim"))
    if in_browser and not dry_run and not webbrowser.open(path.as_uri()):
        terminal.warn(f"No browser could be started. Open {path.as_uri()} yourself.")


def _may_replace(path: Path) -> bool:
    """Whether the path is free, an empty file or an earlier report."""
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        start = file.read(1024)
    return not start or page.MARK.encode() in start
