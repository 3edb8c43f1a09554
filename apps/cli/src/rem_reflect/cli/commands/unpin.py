from .. import options
from .plain_verdict import give


def command(ids: options.Ids, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Take a lesson's pin away. It stays accepted.

    Example: `rem-reflect unpin L-3f9a1c`
    """
    give("unpin", ids, dry_run, as_json)
