"""The owner's corrections: by kind, and by what they are about. One session alone is never a pattern."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rem_reflect import lessons

from .model import Finding, Hit, count, grouped, nth_newest, occasions, quotes
from .session_counts import SessionCounts

_MIN_SESSIONS = 2
_MAX_CLUSTERS_PER_TERM = 50
_CORRECTION_WORDS = (
    "no nope stop wait wrong incorrect correct right undo revert redo change told said asked again forgot keep "
    "times use ignore 不对 错了 不是 我说过 撤销 改回 違う 違います やめて 言った 間違って 元に戻して "
    "아니 그게 아니야 틀렸어 했잖아 말했잖아 되돌려"
)
_CHANGES = {
    "undo": "Add to the instruction file: “Change only what was asked, and propose anything beyond it first.”",
    "said before": "Write what you keep repeating into the instruction file, or run `rem-reflect propose`.",
    "forbidden": "List in the instruction file the things that you had to forbid.",
    "wrong": "Add to the instruction file: “If a request can be read two ways, ask before you start.”",
}


def corrections(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    for project, hits in _by_project(sessions).items():
        if len(occasions(hits)) >= _MIN_SESSIONS:
            kinds = grouped(hits, lambda hit: hit.name)
            yield Finding(
                miner="corrections",
                subject=project,
                project=project,
                title=f"You corrected the agent {len(hits):,} times in {len(occasions(hits)):,} sessions",
                change=f"{_CHANGES[next(iter(kinds))]} They are found by wording, so some are no correction.",
                rows=[
                    {"kind": k, "corrections": len(v), "sessions": len(occasions(v))}
                    for k, v in kinds.items()
                ],
                weight=0.2,
                general=True,
                holds_since=nth_newest(occasions(hits), _MIN_SESSIONS),
                occasions=occasions(hits),
                evidence=quotes(hits),
            )


def correction_clusters(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    for project, every in _by_project(sessions).items():
        for terms, hits in _clusters(every):
            if len(times := occasions(hits)) >= _MIN_SESSIONS:
                evidence = quotes(hits)
                agents = ", ".join(sorted({hit.agent for hit in hits}))
                yield Finding(
                    miner="correction-clusters",
                    subject=f"{project} {' '.join(sorted(terms))}",
                    project=project,
                    title=f"You made the same correction in {count(len(times), 'session')}",
                    change=f"Make it a standing rule in the project's instruction file: “{evidence[0].quote}”",
                    rows=[{"agents": agents, "corrections": len(hits), "sessions": len(times)}],
                    weight=0.7,
                    holds_since=nth_newest(times, _MIN_SESSIONS),
                    occasions=times,
                    evidence=evidence,
                )


def _by_project(sessions: Sequence[SessionCounts]) -> dict[str, list[Hit]]:
    return grouped((hit for session in sessions for hit in session.corrections), lambda hit: hit.project)


def _clusters(hits: Sequence[Hit]) -> list[tuple[frozenset[str], list[Hit]]]:
    """The corrections grouped by subject, each group with the terms of its oldest member.

    A correction joins the first group that shares enough terms with it.
    """
    generic_terms = lessons.terms(_CORRECTION_WORDS)
    clusters: list[tuple[frozenset[str], list[Hit]]] = []
    clusters_with_term: dict[str, list[int]] = defaultdict(list)
    for hit in sorted(hits, key=lambda each: each.at):
        terms = lessons.terms(hit.quote.quote) - generic_terms if hit.quote else frozenset()
        near = sorted(
            {place for term in terms for place in clusters_with_term[term][-_MAX_CLUSTERS_PER_TERM:]}
        )
        if joined := next((clusters[at] for at in near if _share_enough_terms(terms, clusters[at][0])), None):
            joined[1].append(hit)
        elif terms:
            for term in terms:
                clusters_with_term[term].append(len(clusters))
            clusters.append((terms, [hit]))
    return clusters


def _share_enough_terms(one: frozenset[str], other: frozenset[str]) -> bool:
    shared, (fewer, more) = len(one & other), sorted((len(one), len(other)))
    return shared >= min(2, fewer) and 2 * shared >= fewer and 3 * shared >= more
