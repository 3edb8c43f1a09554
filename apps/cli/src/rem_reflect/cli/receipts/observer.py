"""Noting what each session shows about each lesson in force.

A session is read when it has changed. A newly accepted lesson is also held against older sessions,
newest first, until its baseline is full.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rem_reflect.proposals import Proposal
from rem_reflect.receipts import BASELINE, Acceptance, Observer, is_measurable
from rem_reflect.store import observations
from rem_reflect.store.database import Database, transaction
from rem_reflect.store.observations import Listed, Row

_BATCH = 5_000


def skill_of(proposal: Proposal) -> str:
    return str(proposal.detail.get("skill") or "") if proposal.kind == "skill-edit" else ""


def can_measure(proposal: Proposal) -> bool:
    return bool(skill_of(proposal)) or is_measurable(proposal.signature)


def observe(db: Database, in_force: Sequence[Proposal], accepted: Mapping[str, Acceptance]) -> None:
    watched = [proposal for proposal in in_force if can_measure(proposal)]
    stamps = {p.id: f"{p.scope} {p.project} {accepted[p.id].first} {p.signature.key}" for p in watched}
    known = observations.stamps(db)
    if not stamps and not known:
        return
    listed = observations.sessions(db)
    new = {key for key, stamp in stamps.items() if known.get(key) != stamp}
    rows = _rows(db, listed, watched, new, accepted)
    while batch := list(islice(rows, _BATCH)):
        with transaction(db):
            observations.save(db, batch)
    with transaction(db):
        observations.mark(db, (each for each in listed if each.stamp != each.observed_stamp), stamps)


def _rows(
    db: Database,
    listed: Sequence[Listed],
    watched: Sequence[Proposal],
    new: set[str],
    accepted: Mapping[str, Acceptance],
) -> Iterator[Row]:
    parents = {(each.agent, each.name): each.parent for each in listed if each.parent}
    loads = observations.skill_loads(db) if any(map(skill_of, watched)) else {}
    baselines = defaultdict[str, set[str]](set)
    reaching: dict[str, list[Proposal]] = {}
    for session in listed:
        changed = session.stamp != session.observed_stamp
        if not changed and not new:
            continue
        if session.project not in reaching:
            reaching[session.project] = [
                p for p in watched if p.scope == "all" or p.project == session.project or skill_of(p)
            ]
        root, loaded, observer = _root(session, parents), loads.get(session.row, {}), None
        for proposal in reaching[session.project]:
            skill, baseline = skill_of(proposal), baselines[proposal.id]
            # One more than the baseline, since the session that triggered the draft is left out.
            full = len(baseline) > BASELINE and root not in baseline
            if full or not (changed or proposal.id in new) or (skill and skill not in loaded):
                continue
            observer = observer or Observer(observations.load(db, session))
            signature = proposal.signature
            if seen := observer.skill_edit(signature, loaded[skill]) if skill else observer.lesson(signature):
                yield Row(proposal.id, session, root, session.project == proposal.project, seen)
                if session.last_at < accepted[proposal.id].first:
                    baseline.add(root)


def _root(session: Listed, parents: Mapping[tuple[str, str], str]) -> str:
    name, passed = session.name, set()
    while name not in passed and (parent := parents.get((session.agent, name))):
        passed.add(name)
        name = parent
    return name
