"""A run's result as a Markdown report."""

import re

from ..terminal import harmless
from ..verdicts import proposal_text
from ..verdicts.proposal_json import Described
from .run_result import RunResult, headline, remarks, sections

# Outside a code span, these characters could start an image, a link or HTML, which a viewer might fetch.
_CODE_SPAN_OR_MARKUP = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)|([\\<\[`])")


def markdown(result: RunResult) -> str:
    lines = [f"# rem-reflect run {result.id}", "", _escaped(headline(result)), ""]
    lines += [f"- {_escaped(remark)}" for remark in remarks(result)]
    for title, proposals in sections(result):
        lines += ["", f"## {title}"]
        for proposal in proposals:
            lines += _proposal(proposal)
    for account in result.from_sno:
        lines += ["", f"## From Sno, about run {account.run_id}"]
        for title, said in account.sections.items():
            lines += ["", f"### {title}", "", *(f"- {_escaped(each)}" for each in said)]
    return "\n".join(lines) + "\n"


def _proposal(proposal: Described) -> list[str]:
    lines = ["", f"### {proposal.id}: when {_escaped(proposal.trigger)}", "", _escaped(proposal.advice), ""]
    lines += [_escaped(". ".join(filter(None, [proposal_text.about(proposal), proposal.note]))), ""]
    if proposal.cost:
        lines += [proposal_text.cost_line(proposal.cost), ""]
    for quote in proposal_text.sample(proposal, 3):
        lines.append(f"- {_escaped(proposal_text.one_line(quote))} ({_escaped(quote.file)}:{quote.line})")
    return [*lines, "", f"`rem-reflect accept {proposal.id}` or `rem-reflect reject {proposal.id}`"]


def _escaped(text: str) -> str:
    """The text on one line, with markup outside code spans escaped."""
    return _CODE_SPAN_OR_MARKUP.sub(
        lambda found: found[1] or f"\\{found[2]}", harmless(" ".join(text.split()))
    )
