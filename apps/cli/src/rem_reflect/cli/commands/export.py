import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from rem_reflect import exchange
from rem_reflect.host import files

from .. import options, terminal
from ..context import Context
from ..refusal import Refused
from ..transfer.record_types import exported


def command(
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="Where to write; - is standard output.")
    ] = "-",
    dry_run: options.DryRun = False,
    as_json: Annotated[bool, typer.Option("--json", help="With FILE or --dry-run, report in JSON.")] = False,
) -> None:
    """Write your lessons, verdicts, pages, memories and slots as JSONL, for `import` on another machine.

    Example: `rem-reflect export lessons.jsonl`
    """
    records = exported(Context().db)
    if file == "-" and not dry_run:
        sys.stdout.buffer.write(exchange.write(records))
        return
    if file != "-":
        _write(Path(file), exchange.write(records), dry_run)
    counts = Counter(str(record.__struct_config__.tag) for record in records)
    if as_json:
        terminal.print_json({"file": file, "dry_run": dry_run, "counts": dict(counts)})
        return
    listed = (
        ", ".join(
            terminal.count(number, name).replace("memorys", "memories") for name, number in counts.items()
        )
        or "no records"
    )
    where = "standard output" if file == "-" else file
    terminal.say(f"{'Would write' if dry_run else 'Wrote'} {listed} to {where}.")


def _write(path: Path, content: bytes, dry_run: bool) -> None:
    """Writes the export. It replaces only an earlier export, so a mistyped name destroys no other file."""
    if path.exists():
        header = exchange.write([]).partition(b",")[0]
        if not path.is_file():
            raise Refused(f"{path} is not a file. Give a file's name.")
        with path.open("rb") as present:
            if present.read(len(header)) not in (b"", header):
                raise Refused(f"{path} exists and is not an export. Give another name.")
        if not dry_run:
            path.chmod(0o600)
    if not dry_run:
        files.write_atomically(path, content)
