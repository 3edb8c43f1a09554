from typing import Annotated

import typer

from .. import options
from .plain_verdict import give


def command(
    ids: options.Ids,
    reason: Annotated[str, typer.Option(help="Why; `show` gives it later.")] = "",
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Reject a proposal. It is not delivered, and not offered again.

    Example: `rem-reflect reject L-3f9a1c`
    """
    give("reject", ids, dry_run, as_json, reason)
