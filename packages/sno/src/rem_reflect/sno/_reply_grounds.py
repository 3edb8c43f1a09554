"""Whether an item from Sno is new, is proven by quotes, and belongs to a project."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from returns.result import Failure, Result, Success

from rem_reflect.lessons import Evidence
from rem_reflect.proposals import DECLINED, IN_FORCE, LessonDetail, Proposal, Refusal, detail_of

from ._reply_items import CloudEdit, CloudLesson, CloudPage

ProjectQuote: TypeAlias = tuple[str, Evidence]
"""A quote that was found in what we sent, after the id of its session's project."""


def is_stale(judgment_id: str, stored_judgment_id: str | None) -> bool:
    """Whether we already have this judgment or a later one. Sno's judgment ids sort by time."""
    return judgment_id <= (stored_judgment_id or "")


def keeps_its_words(lesson: Proposal) -> bool:
    """Whether the owner's verdict is on this lesson's words, so that Sno may not rewrite them."""
    return lesson.status in IN_FORCE or lesson.status in DECLINED


def project_of(cited: Sequence[ProjectQuote]) -> str:
    """The project that has the most cited sessions. `cited` must not be empty."""
    sessions = dict.fromkeys((project, each.agent, each.session) for project, each in cited)
    return Counter(project for project, _, _ in sessions).most_common(1)[0][0]


def proven_citations(lesson: CloudLesson, old: Proposal | None) -> Result[set[str], Refusal]:
    """The digests of the citations that were found tonight, or earlier for `old`, the lesson's stored form.

    It fails if the lesson cites none of them.
    """
    proven = set(lesson.quotes.proven)
    if old:
        proven.update(detail_of(old, LessonDetail).citations)
    if not lesson.quotes.evidence and proven.isdisjoint(lesson.quotes.unproven):
        return Failure(Refusal("none of its quotes is in what was sent"))
    return Success(proven)


def lesson_project(
    lesson: CloudLesson, old: Proposal | None, cited: Sequence[ProjectQuote]
) -> Result[str, Refusal]:
    """The project of a proven lesson. The one that Sno names counts only if a quote comes from it."""
    if old is None:
        return Success(lesson.target if lesson.target in lesson.quotes.projects else project_of(cited))
    if cited and old.project not in lesson.quotes.projects and lesson.layer == "project":
        return Failure(Refusal("a lesson of another project has its id"))
    return Success(old.project)


def lesson_evidence(lesson: CloudLesson, project: str, cited: Sequence[ProjectQuote]) -> tuple[Evidence, ...]:
    """The quotes to store. A lesson for one project keeps none from another."""
    return tuple(quote for its, quote in cited if its == project or lesson.layer != "project")


def rejected_in_scope(lesson: Proposal, rejected: Iterable[Proposal]) -> list[Proposal]:
    """The rejected lessons that would have applied in a project where `lesson` does."""
    return [
        each
        for each in rejected
        if each.kind == "lesson" and ("all" in (each.scope, lesson.scope) or each.project == lesson.project)
    ]


def page_fields(
    page: CloudPage, stored: Mapping[str, object], cited: Sequence[ProjectQuote]
) -> Result[dict[str, object], Refusal]:
    """The fields to store for a page. Its counts and project come from `cited`, its quotes from all nights."""
    if not cited:
        return Failure(Refusal("none of its quotes is in what was sent"))
    sessions = sorted({quote.session for _, quote in cited})
    earlier = {name: stored.get(name, []) for name in ("citations", "evidence")}
    counted = {
        "count": len(sessions),
        "task_ids": sessions,
        "project_id": project_of(cited),
        "agent_id": cited[0][1].agent,
    }
    return Success({**earlier, **page.fields, **counted})


def edit_evidence(
    edit: CloudEdit, pages: Mapping[str, tuple[Mapping[str, object], Sequence[ProjectQuote]]]
) -> Result[list[ProjectQuote], Refusal]:
    """The quotes behind a skill edit. `pages` has the fields and the quotes of each stored page, by id."""
    cited: list[ProjectQuote] = []
    for page_id in edit.page_ids:
        if page_id not in pages:
            return Failure(Refusal(f"there is no page {page_id}"))
        fields, quotes = pages[page_id]
        if edit.fault and fields.get("class") != edit.fault:
            reason = f"only {edit.fault} may change a skill's {edit.kind}, and page {page_id} is not one"
            return Failure(Refusal(reason))
        cited += quotes
    return Success(cited) if cited else Failure(Refusal("its pages have no quotes"))
