"""Checking each item of a reply alone, against the request that it answers."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypeVar, cast

import msgspec
from msgspec import Struct
from returns.result import Failure, Result, Success

from rem_reflect.lessons import Signature
from rem_reflect.redaction import redact
from rem_reflect.reminders import Op

from . import _reply_forms as forms
from ._reply import Reply, TraceSource
from ._reply_sent import Quotes, SentRequest, skill_folder
from ._reply_signature import signature
from ._reply_text import one_line, safe_json, safe_text

_T = TypeVar("_T")
_MOST_ITEMS, _LARGEST_ITEM, _LONGEST_PHRASE = 1000, 64_000, 300
# The lookup runs in a hook, which may never wait longer than five seconds.
_BOUNDS = {
    "labeler_input_max_chars": (10_000, 500_000),
    "labeler_event_window_lines": (5, 500),
    "recall_timeout_ms": (500, 5000),
}
_IGNORED_FIELDS = frozenset(
    {"status", "count", "helped", "harmful", "measured", "project_id", "agent_id", "trigger_match"}
)


class CloudPage(Struct, frozen=True):
    id: str
    judgment_id: str
    superseded: bool
    quotes: Quotes
    fields: dict[str, object]


class CloudLesson(Struct, frozen=True):
    id: str
    judgment_id: str
    page_id: str | None
    trigger: str
    advice: str
    signature: Signature
    listed: bool
    verified: bool
    layer: Literal["general", "project", "skill"]
    target: str
    """The project that it claims, or the folder of a skill in the catalogue, or empty."""
    quotes: Quotes
    fields: dict[str, object]


class CloudEdit(Struct, frozen=True):
    id: str
    judgment_id: str
    kind: Literal["create", "body", "reminders", "no_action"]
    summary: str
    page_ids: tuple[str, ...] = ()
    trigger: str = ""
    target: str = ""
    """A new skill's name, or the folder of a skill in the catalogue."""
    skill_md: str = ""
    """The new skill, or the text that we uploaded."""
    ops: tuple[Op, ...] = ()
    line: str = ""
    replace_line: str | None = None

    @property
    def fault(self) -> str | None:
        """The class that every page behind it must have."""
        return {"body": "SKILL_DEFECT", "reminders": "EXECUTION_LAPSE"}.get(self.kind)


class CloudReading(Struct, frozen=True):
    trace_id: str
    lesson_id: str
    followed: str
    effect: str
    labelled: bool
    """Whether we said that the session succeeded or failed."""


class Judgments(Struct, frozen=True):
    links: Sequence[forms.Link] = ()
    pages: Sequence[CloudPage] = ()
    lessons: Sequence[CloudLesson] = ()
    edits: Sequence[CloudEdit] = ()
    readings: Sequence[CloudReading] = ()
    local: dict[str, int] | None = None
    """The settings that Sno asks this machine to use."""
    skipped: Sequence[str] = ()
    """Each names an item and says why."""


class _InvalidItem(Exception):
    pass


def check_links(reply: Reply) -> Judgments:
    """The reply's valid links between our items and Sno's judgments. Agent-native mode uses nothing else."""
    skipped: list[str] = []
    links = _valid_items(
        "link", "", reply.history_links, lambda raw: msgspec.convert(raw, forms.Link), skipped
    )
    return Judgments(links, skipped=skipped)


def check_items(request: bytes, reply: Reply, places: Mapping[str, TraceSource]) -> Result[Judgments, str]:
    """The reply's valid items, and why each other one was skipped. It fails only if `request` is damaged."""
    try:
        sent = SentRequest(request, places)
    except ValueError as error:
        return Failure(str(error))
    linked = check_links(reply)
    skipped = [*reply.skipped, *linked.skipped]
    pages, lessons, edits, readings = [], [], [], []
    for half in reply.halves:
        of_agent = f" of {half.harness}"
        edit = partial(_edit, sent, f"{reply.run_id}/{half.harness}")
        pages += _valid_items("page", of_agent, half.pages, partial(_page, sent), skipped)
        lessons += _valid_items("lesson", of_agent, half.lessons, partial(_lesson, sent), skipped)
        proposed = _valid_items("proposal", of_agent, half.proposals, edit, skipped)
        edits += proposed[:1]
        skipped += [f"proposal {each.judgment_id}: an agent has at most one a night" for each in proposed[1:]]
        readings += _valid_items(
            "read judgment", of_agent, half.read_judgments, partial(_reading, sent), skipped
        )
    local = _valid_items(
        "settings", "", [] if reply.local is None else [reply.local], _local_settings, skipped
    )
    return Success(Judgments(linked.links, pages, lessons, edits, readings, next(iter(local), None), skipped))


def _valid_items(
    kind: str, of_agent: str, items: Sequence[object], check: Callable[[object], _T], skipped: list[str]
) -> list[_T]:
    """The items that pass `check`. The reason for each that does not is added to `skipped`."""
    good = []
    for number, raw in enumerate(items, 1):
        if number > _MOST_ITEMS and kind != "link":
            skipped.append(f"{kind} {number}{of_agent} and those after it: there are too many")
            break
        try:
            good.append(check(raw))
        except (msgspec.ValidationError, _InvalidItem) as error:
            name = _item_id(kind, raw) or f"{number}{of_agent}"
            skipped.append(f"{kind} {name}: {one_line(str(error), _LONGEST_PHRASE)}")
    return good


def _item_id(kind: str, raw: object) -> str:
    """The item's id, or an empty string if it has none that is safe to print."""
    inner = raw.get(kind) if isinstance(raw, dict) else None
    name = inner.get(f"{kind}_id") if isinstance(inner, dict) else None
    return redact(name) if isinstance(name, str) and re.search(forms.ID, name) else ""


def _fields(item_id: str, given: dict[str, Any], *replaced: str) -> dict[str, object]:
    """The fields of an item to store, without those that we compute ourselves."""
    if redact(item_id) != item_id:
        raise _InvalidItem("its id looks like a secret")
    fields = safe_json(
        {name: each for name, each in given.items() if name not in {*_IGNORED_FIELDS, *replaced}}
    )
    if len(msgspec.json.encode(fields)) > _LARGEST_ITEM:
        raise _InvalidItem("it is too large")
    return cast(dict[str, object], fields)


def _page(sent: SentRequest, raw: object) -> CloudPage:
    judged = msgspec.convert(raw, forms.JudgedPage)
    page = msgspec.convert(judged.page, forms.Page)
    quotes = sent.check(page.citations)
    fields = _fields(page.page_id, judged.page, "citations", "evidence", "task_ids")
    fields |= {"page_id": page.page_id, "judgment_id": judged.judgment_id, "superseded": page.superseded}
    if quotes.citations:
        fields["citations"] = safe_json([msgspec.to_builtins(each) for each in quotes.citations])
        fields["evidence"] = sorted({each.trace_id for each in quotes.citations})
    return CloudPage(page.page_id, judged.judgment_id, page.superseded, quotes, fields)


def _lesson(sent: SentRequest, raw: object) -> CloudLesson:
    judged = msgspec.convert(raw, forms.JudgedLesson)
    lesson = msgspec.convert(judged.lesson, forms.Lesson)
    trigger, advice = _trigger(lesson.situation) or _trigger(lesson.scenario), one_line(lesson.advice)
    if not (trigger and advice):
        raise _InvalidItem("its trigger or its advice is empty")
    first = sent.check(lesson.evidence[:1])
    call = sent.failed_call(first.citations[0]) if first.citations else None
    output = next((each.quote for each in first.evidence if each.speaker == "tool"), "")
    return CloudLesson(
        lesson.lesson_id,
        judged.judgment_id,
        lesson.page_id,
        trigger,
        advice,
        signature(f"sno:{lesson.lesson_id}", call, output, f"{trigger} {advice}"),
        lesson.listed,
        bool(lesson.verification and lesson.verification.accepted),
        *_layer(sent, lesson.applies_to),
        sent.check(lesson.evidence),
        _fields(lesson.lesson_id, judged.lesson, "lesson_id", "advice", "evidence"),
    )


def _layer(sent: SentRequest, applies_to: str) -> tuple[Literal["general", "project", "skill"], str]:
    """Where a lesson applies, and its target. Anything that we do not recognise applies to one project."""
    kind, _, target = applies_to.partition(":")
    if applies_to == "general":
        return "general", ""
    if kind == "skill" and skill_folder(target) in sent.skills:
        return "skill", skill_folder(target)
    return "project", target if kind == "project" else ""


def _trigger(scenario: forms.Scenario | None) -> str:
    text = one_line(scenario.trigger, _LONGEST_PHRASE) if scenario else ""
    return re.sub(r"(?i)^when(?:ever)? ", "", text).rstrip(".")


def _edit(sent: SentRequest, edit_id: str, raw: object) -> CloudEdit:
    judged = msgspec.convert(raw, forms.JudgedEdit)
    given = judged.proposal
    edit = partial(CloudEdit, edit_id, judged.judgment_id, summary=one_line(given.purpose.summary, 1000))
    if given.kind == "no_action":
        return edit(kind="no_action")
    if not (given.purpose.page_ids and given.scenario and given.scenario.task_type.strip()):
        raise _InvalidItem("it names no page or no kind of task")
    if not (_trigger(given.scenario) and given.target):
        raise _InvalidItem("it has no trigger or no target")
    edit = partial(edit, page_ids=given.purpose.page_ids, trigger=_trigger(given.scenario))
    if given.kind == "create":
        return edit(kind="create", target=one_line(given.target), skill_md=safe_text(given.skill_md or ""))
    if (folder := skill_folder(given.target)) not in sent.skills:
        raise _InvalidItem("its target is not a skill that was uploaded")
    patch = edit(
        kind=given.region or "body",
        target=folder,
        skill_md=sent.skills[folder],
        ops=tuple(Op(op.op, op.target or "", safe_text(op.text)) for op in given.ops or ()),
        line=one_line(given.line or ""),
        replace_line=given.replace_line,
    )
    if given.fault not in (None, patch.fault):
        raise _InvalidItem(f"only {patch.fault} may change a skill's {patch.kind}")
    if not (patch.ops if patch.kind == "body" else patch.line):
        raise _InvalidItem("it changes nothing")
    return patch


def _reading(sent: SentRequest, raw: object) -> CloudReading:
    given = msgspec.convert(raw, forms.Reading)
    if not (trace := sent.traces.get(given.trace_id)):
        raise _InvalidItem("its session was not uploaded")
    if (trace.session_id, given.lesson_id) not in sent.told:
        raise _InvalidItem("its session was neither shown that lesson nor read it")
    cited = [
        {"trace_id": given.trace_id, "line_start": line, "line_end": line, "quote": quote}
        for line, quote in ((given.line, given.quote), (given.action_line, given.action_quote))
        if line is not None and quote
    ]
    if sent.check(cited).unproven:
        raise _InvalidItem("its quote is not verbatim")
    labelled = trace.local_outcome in ("success", "fail")
    return CloudReading(given.trace_id, given.lesson_id, given.followed, given.effect, labelled)


def _local_settings(raw: object) -> dict[str, int]:
    """Sno's settings for this machine, each brought within our bounds."""
    given = msgspec.convert(raw, forms.LocalSettings)
    return {name: min(max(getattr(given, name), least), most) for name, (least, most) in _BOUNDS.items()}
