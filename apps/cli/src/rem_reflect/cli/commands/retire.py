from .. import options
from ..context import Context
from ..history.deliveries import import_deliveries
from ..receipts.results import measure
from .plain_verdict import give


def command(ids: options.Ids, dry_run: options.DryRun = False, as_json: options.Json = False) -> None:
    """Take an accepted lesson out of use. It keeps its receipt, and is not offered again.

    Example: `rem-reflect retire L-3f9a1c`
    """
    if not dry_run:
        # A retired lesson is not measured again, so its receipt is brought up to date first.
        context = Context()
        import_deliveries(context)
        measure(context)
    give("retire", ids, dry_run, as_json)
