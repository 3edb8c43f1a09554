"""Lessons put straight into a store, for tests that need many or particular ones."""

from contextlib import closing

from rem_reflect.lessons import Signature
from rem_reflect.proposals import Proposal
from rem_reflect.store import database, queue


def add_lessons(machine, *lessons):
    """Stores lessons, each given as a dict of a proposal's fields. By default they are accepted for all projects."""
    with closing(database.connect(str(machine.store))) as db, database.transaction(db):
        for number, fields in enumerate(lessons):
            usual = {"id": f"L-{number:06}", "status": "accepted", "source": "owner-rule", "project": "p"}
            usual |= {"scope": "all", "trigger": "working", "signature": Signature(f"key {number}")}
            queue.save(db, Proposal(**usual | {"created_at": 0.0, "decided_at": 1.0} | fields))


def filler(count, score=1.0):
    """Lessons for `add_lessons` whose only purpose is to take up room."""
    return [
        {"advice": f"Keep habit number {n} going, day in and day out.", "score": score} for n in range(count)
    ]
