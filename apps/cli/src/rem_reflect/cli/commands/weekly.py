import typer
from msgspec.structs import asdict

from .. import options, terminal
from ..context import Context
from ..findings.mine_text import print_mined
from ..history.verifier import verify
from ..history.verify_text import print_verified
from .mine import DryRun, mined


def command(since: options.Since = None, dry_run: DryRun = False, as_json: options.Json = False) -> None:
    """Collect, verify and mine. Exits 1 if the store lacks something. The daily run mines once a week itself.

    Example: `rem-reflect weekly`
    """
    context = Context()
    verified = verify(context, repair=False)
    result = mined(context, since, dry_run)
    if as_json:
        terminal.print_json(asdict(result) | {"verified": verified})
    else:
        print_verified(verified, repair=False)
        print_mined(result)
    raise typer.Exit(0 if verified.ok else 1)
