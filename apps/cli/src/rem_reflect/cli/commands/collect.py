from .. import options, terminal
from ..context import Context
from ..history.collect import collect_new
from ..history.troubles import troubles
from ..terminal import count


def command(as_json: options.Json = False) -> None:
    """Read what is new in every agent's transcripts into the store.

    Example: `rem-reflect collect`
    """
    collected = collect_new(Context())
    if as_json:
        terminal.print_json(collected)
        return
    if collected.sources:
        where = f"{collected.read:,} of {count(collected.sources, 'transcript')}"
        terminal.say(f"Read {count(collected.lines, 'new line')} in {where}.")
    else:
        terminal.say("\n  ".join(["No transcripts were found. Looked in:", *collected.looked]))
    for trouble in troubles(collected):
        terminal.say(trouble)
