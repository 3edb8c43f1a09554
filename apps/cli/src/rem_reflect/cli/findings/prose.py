"""With `prose` on, a model rewords each waiting finding once, in the owner's language."""

from string import Template

import msgspec
from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect.mining import findings
from rem_reflect.proposals import FindingDetail, Proposal, detail_of, with_detail
from rem_reflect.redaction import redact
from rem_reflect.store import queue
from rem_reflect.store.database import transaction

from ..context import Context
from ..models.gateway import Models, Question
from ..prompt_files import read_prompt
from .judge_question import agents_of


def reword_findings(context: Context, models: Models) -> None:
    db, language = context.db, context.settings.language
    if not context.settings.prose:
        return
    system = Template(read_prompt(__file__, "prose.md")).substitute(language=language)
    for finding in queue.having(db, ["pending"]):
        detail = detail_of(finding, FindingDetail)
        if finding.kind != "finding" or detail.language == language:
            continue
        title, change = detail.plain or (finding.trigger, finding.advice)
        prompt = msgspec.json.encode({"title": title, "change": change, "rows": detail.rows}).decode()
        agents = agents_of(finding, queue.evidence(db, finding.id))
        reply = models.ask(Question("prose", agents, system, prompt, finding.id))
        if not is_successful(reply):
            continue
        read = findings.read_prose(reply.unwrap(), title, change)
        if not is_successful(read):
            models.notices.append(f"{finding.id} keeps its plain wording: {read.failure()}.")
        _save(context, finding, *map(redact, read.value_or((title, change))))


def _save(context: Context, finding: Proposal, title: str, change: str) -> None:
    with transaction(context.db):
        # The owner may have decided while the model wrote.
        if queue.get(context.db, finding.id) == finding:
            detail = replace(detail_of(finding, FindingDetail), language=context.settings.language)
            queue.save(context.db, with_detail(replace(finding, trigger=title, advice=change), detail))
