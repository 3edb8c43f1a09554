from .. import options
from .plain_verdict import give


def command(proposal_id: options.Id, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Put a proposal aside to decide later; `queue --status tbd` lists these.

    Example: `rem-reflect tbd L-3f9a1c`
    """
    give("tbd", proposal_id, dry_run, as_json)
