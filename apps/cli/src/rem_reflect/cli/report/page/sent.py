"""What was sent, to whom and why. The texts themselves stay in the store."""

from collections import defaultdict

from .elements import Content, tag
from .parts import day, empty, minute, note, table
from .report_data import ReportData

_MAX_ROWS = 15


def section(data: ReportData) -> Content:
    if not data.sends:
        when = f" since {day(data.since)}" if data.since else ""
        return empty("Nothing was sent.", f"No text has gone to a model or any other service{when}.")
    groups = defaultdict(list)
    for each in data.sends:
        groups[each.destination, each.purpose].append(each)
    totals = [
        (
            *key,
            sum(each.delivered for each in sends),
            sum(not each.delivered for each in sends),
            sum(each.characters for each in sends if each.delivered),
        )
        for key, sends in sorted(groups.items())
    ]
    latest = [
        (
            s.id,
            minute(s.at),
            s.destination,
            s.purpose,
            s.about,
            s.status if s.delivered else f"{s.status} (not sent)",
        )
        for s in data.sends[:_MAX_ROWS]
    ]
    return tag(
        "div.stack",
        tag("div.card", table("Sends in all", ("to", "why", "sent", "not sent", "characters"), totals)),
        tag(
            "div.card",
            tag("h3", f"The latest {len(latest)} of {len(data.sends):,}"),
            table("The latest sends", ("#", "when", "to", "why", "about", "result"), latest),
            note("For a send's exact text: `rem-reflect sent NUMBER`"),
        ),
    )
