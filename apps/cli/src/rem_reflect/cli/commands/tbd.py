from .. import options
from .plain_verdict import give


def command(ids: options.Ids, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Put a proposal aside to decide later; `queue --status tbd` lists these.

    Example: `rem-reflect tbd L-3f9a1c`
    """
    give("tbd", ids, dry_run, as_json)
