from pathlib import Path
from typing import Annotated

import typer

from rem_reflect.host import git, offer_config
from rem_reflect.host.files import write_atomically

from ... import options, terminal
from ...asking import confirm
from ...context import Context
from ...offers.importers import import_log, run_importers
from ...offers.offer_targets import Targets
from ...refusal import Refused


def targets(as_json: options.Json = False) -> None:
    """List where accepted offers can go in this repository.

    Example: `rem-reflect queue targets`
    """
    found = Targets.here(Context())
    named = found.config.targets if found else {}
    rows = [
        {"name": name, "kind": each.kind, "description": each.description} for name, each in named.items()
    ]
    if as_json:
        terminal.print_json(rows)
    elif rows:
        terminal.table(list(rows[0]), [list(row.values()) for row in rows])
    else:
        terminal.say("There is no target here, so offers become lessons. `rem-reflect queue init` adds one.")


def sync(dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Run this repository's importers, and read its semimem queue file.

    Example: `rem-reflect queue sync`
    """
    context = Context()
    found = Targets.needed(context)
    added = 0 if dry_run else import_log(context, found) + run_importers(context, found)
    commands = [importer.command for importer in found.config.importers]
    if as_json:
        terminal.print_json({"added": added, "importers": commands})
    else:
        would = "\n".join(f"Would run: {command}" for command in commands) or "There is no importer."
        terminal.say(would if dry_run else f"Added {terminal.count(added, 'offer')}.")


def init(
    force: Annotated[bool, typer.Option("--force", help="Replace the file that is there.")] = False,
    dry_run: options.DryRun = False,
) -> None:
    """Write a .semimem.toml that sends accepted offers to AGENTS.md.

    Example: `rem-reflect queue init`
    """
    path = Path(git.working_tree(str(Path.cwd())) or Path.cwd(), offer_config.FILE_NAME)
    if path.is_symlink() or (path.exists() and not force):
        raise Refused(f"{path} is there already. --force replaces a file, but not a link.")
    sample = Path(__file__).with_name("sample.toml").read_bytes()
    if not dry_run:
        write_atomically(path, sample, new_mode=0o644)
    terminal.say(f"Would write {path}:\n{sample.decode()}" if dry_run else f"Wrote {path}")


def trust(yes: options.Yes = False) -> None:
    """Let this repository's config run its commands. Any change to the file ends that.

    Example: `rem-reflect queue trust`
    """
    found = Targets.needed(Context())
    if not found.is_trusted:
        terminal.say(found.text)
        if not yes:
            confirm(f"Let {found.path} run these commands, and the scripts that they name, as you?")
        found.trust()
    terminal.say(f"{found.path} is trusted as it now stands.")
