from .. import options
from .plain_verdict import give


def command(ids: options.Ids, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Take an accepted lesson out of use. It keeps its receipt, and is not offered again.

    Example: `rem-reflect retire L-3f9a1c`
    """
    give("retire", ids, dry_run, as_json)
