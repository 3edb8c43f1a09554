from .. import options, terminal
from ..context import Context
from ..models.providers import PROVIDERS, accounts

_ANSWERS = {True: "yes", False: "no", None: "unknown"}


def command(as_json: options.Json = False) -> None:
    """List the ways to call a model: whether each is installed and logged in, and who pays. Asks no model.

    Example: `rem-reflect providers`
    """
    context = Context()
    statuses = [accounts.status(context, provider) for provider in PROVIDERS]
    if as_json:
        terminal.print_json(statuses)
        return
    terminal.table(
        ("Provider", "Installed", "Logged in", "Paid by", "Host"),
        [
            (
                each.provider,
                _ANSWERS[each.installed],
                _ANSWERS[each.logged_in] if each.installed else None,
                each.pays,
                ", ".join(each.hosts) or None,
            )
            for each in statuses
        ],
    )
    terminal.say()
    if chosen := context.settings.provider:
        terminal.say(f"When model calls are on, all of them go to {chosen}.")
    else:
        terminal.say("When model calls are on, a session's text goes only to its own agent.")
    for each in statuses:
        if each.problem:
            terminal.say(f"No call is made to {each.provider}: {each.problem}.")
    if withheld := sorted({key for each in statuses for key in each.withheld_keys}):
        terminal.say(f"Not passed on: {', '.join(withheld)}. To pay by key, set `use_api_keys = true`.")
