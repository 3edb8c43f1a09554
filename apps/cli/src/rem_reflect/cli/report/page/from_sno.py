"""What Sno said about each of the latest runs."""

from rem_reflect.sno import Account

from .elements import Content, tag
from .parts import minute, prose
from .report_data import ReportData


def section(data: ReportData) -> Content:
    return tag("div.stack", map(_card, data.from_sno))


def _card(account: Account) -> Content:
    lists = [
        [tag("p", tag("strong", title)), tag("ul", [tag("li", prose(line)) for line in lines])]
        for title, lines in account.sections.items()
    ]
    return tag("div.card", tag("h3", f"Run {account.run_id}, answered {minute(account.at)}"), lists)
