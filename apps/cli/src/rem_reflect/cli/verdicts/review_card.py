"""One proposal, with what the owner needs to decide on it."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from rem_reflect import audit
from rem_reflect.proposals import Proposal
from rem_reflect.store import nearby

from ..audit import audit_text
from ..audit.foresight import Foresight, foresee
from ..context import Context
from ..dialogs import plain
from ..receipts import receipt_text
from ..receipts.replay import replay
from ..terminal import cell
from . import effects, proposal_text
from .proposal_json import Described, Quote, described

_MOST_QUOTES = 3
_MOST_ROWS = 6
_REPLAY_SECONDS = 0.4
_STEP_WIDTH = 150
_QUOTE_MARGIN = 120


def card(context: Context, proposal: Proposal) -> RenderableType:
    shown = described(context.db, proposal)
    status = "" if shown.status == "pending" else f"{shown.status} · "
    head = plain(shown.id, "bold cyan") + plain(f"  {status}{proposal_text.about(shown)}", "not bold grey70")
    words = Text.assemble(plain(proposal_text.lead(shown)), plain(shown.advice, "bold"))
    sections = (Padding(each, (0, 1, 1, 1)) for each in _sections(context, proposal, shown))
    return Group(head, Panel(words, border_style="cyan"), *sections)


def _sections(context: Context, proposal: Proposal, shown: Described) -> Iterator[RenderableType]:
    if shown.note:
        yield plain(shown.note, "yellow")
    if conflict := proposal_text.conflict_lines(shown):
        yield Group(*(plain(line, "yellow") for line in conflict))
    if shown.check:
        yield plain(f"Check: {shown.check}", "grey70")
    if shown.cost:
        yield plain(proposal_text.cost_line(shown.cost), "grey70")
    if foreseen := foresee(context, proposal, _REPLAY_SECONDS):
        yield Group(*_foresight_lines(foreseen))
    if shown.rows:
        yield _table(shown.rows[:_MOST_ROWS])
    diff, obstacle = effects.change_on_accept(context, proposal, keep_scope=True)
    if diff:
        yield Group(*(plain(line, style) for line, style in proposal_text.diff_lines(diff)))
    if obstacle:
        yield plain(f"Accepting would be refused. {obstacle}", "yellow")
    if replayed := replay(context.db, proposal):
        yield plain(receipt_text.about_replay(replayed), "magenta")
    if shown.offer and shown.offer["evidence"] and not shown.evidence:
        yield plain(f"The evidence given: {shown.offer['evidence']}")
    yield from (_in_context(context, quote) for quote in proposal_text.sample(shown, _MOST_QUOTES))


def _foresight_lines(seen: Foresight) -> Iterator[Text]:
    check, found = seen.audited.rule.check, seen.audited.found
    yield plain(seen.summary, "magenta")
    yield from (plain(warning, "yellow") for warning in audit.warnings(found))
    for example in found.examples[: audit_text.MOST_EXAMPLES]:
        place = plain(f"  {audit_text.example_place(example)}", "grey50")
        yield plain(f"  {audit_text.example_text(check, example)}", "grey70") + place


def _table(rows: list[dict[str, object]]) -> Table:
    table = Table(box=None, pad_edge=False)
    for name in rows[0]:
        table.add_column(plain(name.replace("_", " ")), overflow="fold")
    for row in rows:
        table.add_row(*(plain(cell(row.get(name))) for name in rows[0]))
    return table


def _in_context(context: Context, quote: Quote) -> RenderableType:
    near = nearby.around(context.db, quote.agent, quote.session, quote.line)
    before, _, after = near.whole.partition(quote.quote) if quote.quote in near.whole else ("", "", "")
    quoted = Text.assemble(
        plain(_end_of(before, _QUOTE_MARGIN), "grey62"),
        plain(_on_one_line(quote.quote), "bold yellow" if quote.speaker == "owner" else "bold red"),
        plain(_start_of(after, _QUOTE_MARGIN), "grey62"),
    )
    lines = Table.grid(padding=(0, 1))
    lines.add_column(style="grey50", justify="right", min_width=7)
    steps = [("before", _step(near.before)), ("you" if quote.speaker == "owner" else quote.speaker, quoted)]
    for label, text in (*steps, ("then", _step(near.after))):
        if text:
            lines.add_row(plain(label), text)
    where = f"{quote.at.astimezone():%Y-%m-%d} · {quote.agent} · {quote.session[:8]} line {quote.line}"
    if quote.source_gone:
        where += " · source gone"
    return Group(plain(where, "grey50"), lines)


def _step(text: str) -> Text:
    return plain(_start_of(text, _STEP_WIDTH), "grey70")


def _start_of(text: str, limit: int) -> str:
    return _on_one_line(text[:limit] + "…" if len(text) > limit else text)


def _end_of(text: str, limit: int) -> str:
    return _on_one_line("…" + text[-limit:] if len(text) > limit else text)


def _on_one_line(text: str) -> str:
    return text.replace("\r", "").replace("\n", " ")
