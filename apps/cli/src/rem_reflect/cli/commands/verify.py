from typing import Annotated

import typer

from .. import options, terminal
from ..context import Context
from ..history.verifier import verify
from ..history.verify_text import print_verified


def command(
    repair: Annotated[bool, typer.Option("--repair", help="Read the transcripts with gaps again.")] = False,
    as_json: options.Json = False,
) -> None:
    """Collect, then read every transcript afresh and check that the store lacks nothing. Exits 1 if it does.

    Example: `rem-reflect verify --repair`
    """
    verified = verify(Context(), repair)
    if as_json:
        terminal.print_json(verified)
    else:
        print_verified(verified, repair)
    raise typer.Exit(0 if verified.ok else 1)
