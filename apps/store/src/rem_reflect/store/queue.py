"""Proposals, their evidence and the log of verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import asdict, astuple

from rem_reflect import proposals, recall
from rem_reflect.lessons import Evidence, Signature
from rem_reflect.proposals import IN_FORCE, Decision, LessonDetail, Proposal, Reworded, Standing, detail_of

from . import prompt_words
from .database import Database
from .queries import beside

_SQL = beside(__file__)


def ids(db: Database) -> list[str]:
    return [proposal_id for (proposal_id,) in db.execute(_SQL["ids"])]


def get(db: Database, proposal_id: str) -> Proposal:
    return _select(db, "id = ?", (proposal_id,))[0]


def having(db: Database, statuses: Sequence[str]) -> list[Proposal]:
    """The proposals with one of these statuses, best first."""
    return _select(db, f"status IN ({','.join('?' * len(statuses))})", statuses)


def everything(db: Database) -> list[Proposal]:
    return _select(db, "1", ())


def reaching(db: Database, project: str) -> list[Proposal]:
    """A project's own proposals, and those that hold for all projects."""
    return _select(db, "project = ? OR scope = 'all'", (project,))


def rivals(db: Database, proposal: Proposal) -> list[Proposal]:
    """The lessons that contradict the proposal, and are waiting, postponed or in force."""
    named = detail_of(proposal, LessonDetail).conflicts_with or ""
    where = "id = ? OR detail LIKE '%\"conflicts_with\"%'"
    return proposals.rivals(proposal, _select(db, where, (named,)))


def save(db: Database, proposal: Proposal, evidence: Iterable[Evidence] = ()) -> None:
    encoded = {"signature": _json(proposal.signature), "detail": _json(proposal.detail)}
    db.execute(_SQL["save"], asdict(proposal) | encoded)
    db.executemany(_SQL["add_evidence"], [(proposal.id, *astuple(each)) for each in evidence])
    if proposal.status in IN_FORCE:
        _index(db, proposal)
        prompt_words.save_phrases(db, proposal.id)


def _index(db: Database, proposal: Proposal) -> None:
    """Adds the proposal to the search index, in a row named by its id, since VACUUM may renumber rows."""
    row = int.from_bytes(blake2b(proposal.id.encode(), digest_size=7).digest())
    text = " ".join((proposal.trigger, proposal.advice, *detail_of(proposal, LessonDetail).cues))
    words = " ".join(recall.search_terms(text))
    db.execute(_SQL["index"], (row, proposal.id, words))


def fold(db: Database, twin: str, staying: str) -> None:
    """Give one proposal's evidence to another, and remove it."""
    db.execute(_SQL["move_evidence"], (staying, twin))
    drop_evidence(db, twin)
    db.execute(_SQL["delete"], (twin,))


def drop_evidence(db: Database, proposal_id: str) -> None:
    db.execute(_SQL["delete_evidence"], (proposal_id,))


def evidence(db: Database, proposal_id: str, limit: int = -1) -> tuple[Evidence, ...]:
    """The proposal's evidence, newest first."""
    return tuple(Evidence(*row) for row in db.execute(_SQL["evidence"], (proposal_id, limit)))


def occasions(db: Database) -> dict[str, list[float]]:
    """For each proposal, when it last occurred in each of its sessions."""
    found = defaultdict(list)
    for proposal_id, at in db.execute(_SQL["occasions"]):
        found[proposal_id].append(at)
    return found


def rate(db: Database, proposal_id: str, score: float, sessions: int) -> None:
    db.execute(_SQL["rate"], (score, sessions, proposal_id))


def counts(db: Database) -> dict[str, int]:
    return dict(db.execute(_SQL["counts"]))


def record(db: Database, decision: Decision) -> None:
    row = (decision.proposal, decision.verdict, decision.at, decision.via)
    before, after = asdict(decision.before), asdict(decision.after)
    for name, text in (("trigger", decision.trigger), ("check", decision.check)):
        if text:
            before[name], after[name] = text.before, text.after
    if decision.pinned is not None:
        after["pinned"] = decision.pinned
    if decision.reason:
        after["reason"] = decision.reason
    db.execute(_SQL["add_verdict"], (*row, _json(before), _json(after)))


def decisions(db: Database, proposal_id: str | None = None) -> list[Decision]:
    """The logged verdicts, oldest first."""
    found = []
    for proposal, verdict, at, via, *sides in db.execute(_SQL["verdicts"], (proposal_id,)):
        old, new = map(msgspec.json.decode, sides)
        before, after = msgspec.convert(old, Standing), msgspec.convert(new, Standing)
        trigger, check = _reworded(old, new, "trigger"), _reworded(old, new, "check")
        pinned, reason = new.get("pinned"), new.get("reason", "")
        found.append(Decision(proposal, verdict, at, via, before, after, trigger, check, pinned, reason))
    return found


def _reworded(old: dict[str, str], new: dict[str, str], name: str) -> Reworded | None:
    return None if new.get(name) is None else Reworded(old.get(name) or "", new[name])


def _select(db: Database, where: str, values: Sequence[str]) -> list[Proposal]:
    rows = db.execute(_SQL["select"].format(where=where), values)
    names = [column[0] for column in rows.description]
    found = []
    for row in rows:
        fields = dict(zip(names, row, strict=True))
        fields["signature"] = msgspec.json.decode(fields["signature"], type=Signature)
        fields["detail"] = msgspec.json.decode(fields["detail"])
        fields["guard"], fields["trial"] = bool(fields["guard"]), bool(fields["trial"])
        found.append(Proposal(**fields))
    return found


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
