"""Which sessions are checked against which proposals, and so which of them make up a baseline.

A session is checked when it has changed. A newly accepted proposal is also checked against older sessions,
newest first, until its baseline is full. A subagent counts towards the session that started it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from math import inf
from typing import Protocol, TypeVar
from zlib import crc32

from rem_reflect.lessons import Session
from rem_reflect.proposals import Proposal, check_of

from ._acceptance import edited_skill
from ._measurement import applies_everywhere
from ._model import Acceptance, Observation
from ._observer import Observer
from ._verdict import BASELINE


class StoredSession(Protocol):
    """What is known of a session before its events are loaded."""

    @property
    def agent(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def parent(self) -> str | None: ...
    @property
    def project(self) -> str: ...
    @property
    def last_at(self) -> float: ...
    @property
    def stamp(self) -> str:
        """Changes whenever the session does."""

    @property
    def observed_stamp(self) -> str | None:
        """Its stamp when it was last checked."""


_S = TypeVar("_S", bound=StoredSession)


def baseline_stamp(proposal: Proposal, acceptance: Acceptance, first_quote: float | None = None) -> str:
    """A text that changes whenever the proposal's baseline has to be collected again."""
    stamp = f"{proposal.scope} {proposal.project} {acceptance.first} {proposal.signature.key} {first_quote}"
    check = check_of(proposal)
    return f"{stamp} {acceptance.since} {crc32(check.encode())}" if check else stamp


def observe_sessions(
    sessions: Sequence[_S],
    proposals: Sequence[Proposal],
    accepted: Mapping[str, Acceptance],
    new_ids: Set[str],
    *,
    load: Callable[[_S], Session],
    skill_loads: Callable[[_S], Mapping[str, float]],
    first_quotes: Mapping[str, float] | None = None,
) -> Iterator[tuple[Proposal, _S, str, Observation]]:
    """Yields (proposal, session, name of its top-level session, observation) for each chance to err.

    `sessions` are newest first. `new_ids` are the proposals that have no baseline yet. `load` is called at
    most once for a session, and only if it is needed. `skill_loads` says when it first loaded each skill.
    `first_quotes` has the time of each proposal's oldest evidence, which its baseline reaches back to.
    """
    parents = {(each.agent, each.name): each.parent for each in sessions if each.parent}
    skills = {proposal.id: edited_skill(proposal) for proposal in proposals}
    everywhere = {proposal.id for proposal in proposals if applies_everywhere(proposal)}
    baselines = defaultdict[str, set[str]](set)
    blocks = defaultdict[str, int](lambda: 1)
    by_project: dict[str, list[Proposal]] = {}
    for session in sessions:
        changed = session.stamp != session.observed_stamp
        if not changed and not new_ids:
            continue
        if session.project not in by_project:
            by_project[session.project] = [
                each for each in proposals if each.id in everywhere or each.project == session.project
            ]
        root, loaded_at, observer = _root_name(session, parents), skill_loads(session), None
        for proposal in by_project[session.project]:
            skill, baseline = skills[proposal.id], baselines[proposal.id]
            if session.last_at >= (first_quotes or {}).get(proposal.id, inf):
                blocks[proposal.id] = len(baseline) // BASELINE + 1
            # It holds one more than BASELINE, since the session that triggered the draft is left out later.
            is_full = len(baseline) > blocks[proposal.id] * BASELINE and root not in baseline
            is_due = changed or proposal.id in new_ids
            if is_full or not is_due or (skill and skill not in loaded_at):
                continue
            observer = observer or Observer(load(session))
            signature = proposal.signature
            seen = observer.skill_edit(signature, loaded_at[skill]) if skill else observer.lesson(signature)
            if seen:
                yield proposal, session, root, seen
                if session.last_at < accepted[proposal.id].first:
                    baseline.add(root)


def top_level(some: Sequence[StoredSession], sessions: Sequence[StoredSession]) -> set[tuple[str, str]]:
    """The agent and name of each top-level session that `some` of the sessions count towards."""
    parents = {(each.agent, each.name): each.parent for each in sessions if each.parent}
    return {(each.agent, _root_name(each, parents)) for each in some}


def _root_name(session: StoredSession, parents: Mapping[tuple[str, str], str]) -> str:
    """The name of the top-level session that started this one, or its own name if it has no parent."""
    name, visited = session.name, set()
    while name not in visited and (parent := parents.get((session.agent, name))):
        visited.add(name)
        name = parent
    return name
