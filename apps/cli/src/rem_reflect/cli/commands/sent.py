from typing import Annotated

import typer
from msgspec.structs import asdict

from rem_reflect.store import sends

from .. import options, terminal
from ..context import Context
from ..history.deliveries import import_hook_sends
from ..refusal import Refused
from ..verdicts.proposal_json import instant


def command(
    number: Annotated[
        int | None, typer.Argument(min=1, max=2**62, help="One send, with its exact text.")
    ] = None,
    since: options.Since = None,
    as_json: options.Json = False,
) -> None:
    """List everything that was sent from this machine, and where it went.

    Example: `rem-reflect sent 12`
    """
    context = Context()
    import_hook_sends(context)
    listed = sends.listed(context.db, since or 0, number)
    rows = [asdict(each) | {"at": instant(each.at)} for each in listed]
    if number is None:
        if as_json:
            terminal.print_json(rows)
        else:
            _print_table(context, listed)
        return
    if not rows:
        raise Refused(f"There is no send {number}. `rem-reflect sent` lists them.")
    text = sends.text(context.db, number)
    if as_json:
        terminal.print_json(rows[0] | {"text": text})
    else:
        terminal.say("Its text is no longer kept." if text is None else text)


def _print_table(context: Context, listed: list[sends.Sent]) -> None:
    if not listed:
        terminal.say("Nothing has been sent.")
        return
    rows = [
        (
            each.id,
            f"{instant(each.at).astimezone():%Y-%m-%d %H:%M}",
            each.destination,
            each.purpose,
            each.about,
            each.input_tokens,
            each.output_tokens,
            each.status if each.delivered else f"{each.status} (not sent)",
        )
        for each in listed
    ]
    terminal.table(("#", "when", "to", "why", "about", "tokens in", "out", "result"), rows)
    spent, settings = sends.spent(context.db, context.day), context.settings
    terminal.say(
        f"Today: {spent.calls} of {settings.daily_calls} model calls, {spent.tokens:,} of "
        f"{settings.daily_tokens:,} tokens. For a send's text: rem-reflect sent NUMBER"
    )
