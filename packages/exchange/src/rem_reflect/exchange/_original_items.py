"""The lessons, skill proposals and pages of Sno's rem-reflect, as our records."""

from collections.abc import Mapping, Sequence
from math import log2

import msgspec
from msgspec.structs import astuple, replace

from rem_reflect import lessons, reminders
from rem_reflect.lessons import Evidence, Signature
from rem_reflect.proposals import (
    Decision,
    LessonDetail,
    Proposal,
    SkillDetail,
    StagedSkill,
    Status,
    Verdict,
    detail_of,
    map_detail,
    skill_edit_signature,
    standing,
    with_detail,
    with_standing,
)

from . import _cleaning
from ._original_files import Files, Row
from ._original_traces import Traces, session_of
from ._records import Item, Page, PageQuote

_NO_PROJECT = "user-level"
_CONFIDENCE = 0.6
_VERDICTS: dict[str, tuple[Verdict, Status]] = {
    "accepted": ("accept", "accepted"),
    "rejected": ("reject", "rejected"),
    "tbd": ("tbd", "tbd"),
}


def lesson(row: Row, verdicts: Sequence[Row], traces: Traces) -> Item:
    """A lesson, with its status from `row` and the dates of its verdicts from the ledger's `verdicts`."""
    status, reach, created = row.text("status"), row.text("applies_to"), row.time("created_run")
    advice = " ".join(row.text("advice").split())
    trigger = row.row("situation").text("trigger") or row.row("scenario").text("trigger")
    evidence = traces.evidence(row.rows("evidence"), row.text("agent_id") or "unknown", created)
    project = reach.removeprefix("project:") if reach.startswith("project:") else row.text("project_id")
    weight = max(row.number("count"), 1) + max(row.number("helped") - row.number("harmful"), 0)
    is_snos = bool(row.text("judgment_id"))
    proposal = Proposal(
        id=row.text("lesson_id"),
        source="sno" if is_snos else "model",
        project=project or _NO_PROJECT,
        scope="all" if reach == "general" else "project",
        trigger=" ".join(trigger.split()) or "working in this project",
        advice=advice,
        signature=_signature(row.row("trigger_match"), advice, evidence),
        confidence=_CONFIDENCE,
        score=round(_CONFIDENCE * log2(1 + weight), 4),
        sessions=len({(each.agent, each.session) for each in evidence}),
        created_at=created,
    )
    proposal = with_detail(proposal, _lesson_detail(row, is_snos))
    # Scripts read these in an export, and `with_detail` would leave out a zero.
    counts = {key: row.fields[key] for key in ("helped", "harmful", "measured") if key in row.fields}
    proposal = map_detail(proposal, lambda detail: detail | counts)
    given = [(each.text("status"), each.time("at")) for each in verdicts if each.text("status") in _VERDICTS]
    last = "accepted" if status == "under_review" else status
    if last not in _VERDICTS:
        is_verified = (
            row.fields.get("listed") is True and row.row("verification").fields.get("accepted") is True
        )
        if status == "candidate" and is_verified:
            proposal = replace(proposal, status="accepted", decided_at=created)
        return _cleaning.item(Item(proposal, evidence))
    if not given or given[-1][0] != last:
        given.append((last, created))
    proposal, log = _decided(proposal, given)
    if status == "under_review":
        proposal = replace(proposal, status="review", note="It was under review in Sno's rem-reflect.")
    return _cleaning.item(Item(proposal, evidence, log))


def _lesson_detail(row: Row, is_snos: bool) -> LessonDetail:
    listed = row.fields.get("listed")
    return LessonDetail(
        page=row.text("page_id"),
        sno=row.fields,
        listed=listed if is_snos and isinstance(listed, bool) else None,
    )


def skill_edit(
    row: Row, verdicts: Sequence[Row], pages: Mapping[str, Row], files: Files, traces: Traces
) -> Item:
    """A skill edit, with its status from `verdicts`.

    The row's own `verdict` always says pending, and an accept that failed does not count.
    """
    key = _cleaning.identifier(row.text("proposal_id"))
    folder = f"staging/{row.text('run_id')}/{row.text('half')}"
    folder = folder if f"{folder}/proposal.json" in files.paths else f"staging/{key}"
    row = Row(files.document(f"{folder}/proposal.json").fields | row.fields)
    name = target(row).replace("\\", "/").rpartition("/")[2]
    purpose, created = row.row("purpose"), row.time("run_id", "proposal_id")
    summary = purpose.text("summary") or row.text("purpose") or f"Change the skill {name}."
    cited = [pages[each] for each in purpose.texts("page_ids") if each in pages]
    citations = [each for page in cited for each in page.rows("citations")]
    evidence = traces.evidence(citations, row.text("half") or "unknown", created)
    detail = SkillDetail(skill=name, diff=row.text("diff"))
    if row.text("kind") == "create":
        detail = replace(detail, skill_md=files.text(f"{folder}/SKILL.md") or row.text("skill_md"))
    else:
        edit = _edit(Row(row.fields | files.document(f"{folder}/patch.json").fields))
        detail = replace(detail, edit=edit)
        if isinstance(edit, reminders.Reminder):
            summary = edit.line
    scenarios = [
        row.row("scenario"),
        row.row("expertise").row("scenario"),
        *(p.row("scenario") for p in cited),
    ]
    proposal = Proposal(
        id=key,
        kind="skill-edit",
        source="model",
        project=next(filter(None, (page.text("project_id") for page in cited)), _NO_PROJECT),
        trigger=next(filter(None, (each.text("trigger") for each in scenarios)), f"using the skill {name}"),
        advice=" ".join(summary.split()),
        signature=skill_edit_signature(detail),
        sessions=len({(each.agent, each.session) for each in evidence}),
        created_at=created,
    )
    proposal = with_detail(proposal, detail)
    given = [(each.text("verdict").lower(), each.time("at")) for each in verdicts]
    proposal, log = _decided(proposal, [each for each in given if each[0] in _VERDICTS])
    item = _cleaning.item(Item(proposal, evidence, log))
    if detail.edit is None:
        return item
    # Cleaning removes file paths, but this store is on the same machine, so the skill's path is put back.
    staged = StagedSkill(f"{target(row)}/SKILL.md", row.row("target_hashes").text(target(row)), redacted="")
    cleaned = detail_of(item.proposal, SkillDetail)
    return replace(item, proposal=with_detail(item.proposal, replace(cleaned, staged=staged)))


def target(row: Row) -> str:
    return row.text("target").removesuffix("/SKILL.md").rstrip("/")


def page_fields(text: str, path: str) -> Row:
    """A page's fields and body. Its front matter is not YAML: each line is `key: <JSON>`."""
    head, closed, body = text.replace("\r\n", "\n").partition("\n---\n")
    if not (head.startswith("---") and closed):
        raise ValueError("it has no front matter")
    pairs = (line.partition(": ") for line in head.split("\n")[1:] if line.strip())
    fields = {key: msgspec.json.decode(value) for key, _, value in pairs}
    return Row({"page_id": path.rpartition("/")[2].removesuffix(".md"), "body": body} | fields, path)


def page(row: Row, lesson_id: str | None) -> Page:
    traces = [*(each.text("trace_id") for each in row.rows("citations")), *row.texts("evidence"), ""]
    session, at = session_of(traces[0])[0], row.time("last_seen")
    return _cleaning.page(Page(row.text("page_id"), row.text("agent_id"), session, lesson_id, at, row.fields))


def page_quotes(row: Row, traces: Traces) -> list[PageQuote]:
    cited = traces.evidence(row.rows("citations"), row.text("agent_id") or "unknown", row.time("last_seen"))
    about = row.text("page_id"), row.text("project_id") or _NO_PROJECT
    return [_cleaning.page_quote(PageQuote(*about, *astuple(each))) for each in cited]


def _edit(patch: Row) -> reminders.Edit:
    if line := patch.text("line"):
        return reminders.Reminder(line.strip(), patch.text("replace_line") or None)
    ops = [{key: value for key, value in op.fields.items() if value is not None} for op in patch.rows("ops")]
    if not ops:
        raise ValueError("its patch.json is missing or empty")
    return reminders.Patch(msgspec.convert(ops, tuple[reminders.Op, ...]))


def _signature(match: Row, advice: str, evidence: Sequence[Evidence]) -> Signature:
    """The lesson's signature. It names an error only if one of the quotes contains it.

    We match errors as literal text, so any other would never match, and the mistake would seem to be gone.
    """
    error, program = match.text("error_signature"), tuple(match.text("command_id").split())
    if error and any(error in each.quote for each in evidence):
        tool = "" if program else match.text("tool")
        return Signature(
            f"model:{' '.join(program) or tool}:{error}", tool=tool, program=program, error=error
        )
    return Signature("model:" + (" ".join(sorted(set(lessons.terms(advice)))) or advice))


def _decided(proposal: Proposal, given: Sequence[tuple[str, float]]) -> tuple[Proposal, tuple[Decision, ...]]:
    """The proposal after the verdicts, and their log.

    The ledger has only dates, so the verdicts of one day are set a second apart, in order.
    """
    log, at = [], 0.0
    for name, day in given:
        verdict, status = _VERDICTS[name]
        at = max(day, at + 1)
        before = standing(proposal)
        after = replace(before, status=status, decided_at=at)
        log.append(Decision(proposal.id, verdict, at, "script", before, after))
        proposal = with_standing(proposal, after)
    return proposal, tuple(log)
