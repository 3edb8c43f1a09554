"""The queue in a real store, against a model small enough to be plainly right."""

import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rem_reflect.cli.context import Context
from rem_reflect.cli.learning import drafter
from rem_reflect.cli.refusal import Refused
from rem_reflect.cli.verdicts import verdict_log
from rem_reflect.host.sources import Home
from rem_reflect.lessons import Draft, Evidence, Signature
from rem_reflect.store import queue, recall_queries
from support.examples import examples
from support.stories import learned

PROGRAMS = ("npm", "cargo", "gradle")
STATUS = {"accept": "accepted", "reject": "rejected", "tbd": "tbd"}


class Queue(RuleBasedStateMachine):
    """Each proposal is a stack of (status, scope, advice); `order` is the verdicts that still stand."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.context = Context(now=100.0, store=self.folder, home=Home(self.folder, is_own=True))
        self.stacks, self.order, self.logged, self.sessions = {}, [], 0, count()

    def teardown(self):
        self.context.db.close()
        shutil.rmtree(self.folder)

    def pick(self, data):
        return data.draw(st.sampled_from(sorted(self.stacks)))

    @rule(program=st.sampled_from(PROGRAMS))
    def mistake_is_seen(self, program):
        seen = (Evidence("codex", f"s{next(self.sessions)}", "f", 1, "tool", f"{program}: no", 1.0),)
        signature = Signature(f"{program} go", program=(program, "go"), fix=f"{program} run")
        draft = Draft("command-fix", signature, f"running {program} go", f"Use {program} run.", seen, 0.8)
        [admitted] = drafter.admit(self.context.db, "here", [draft], 1.0)
        self.stacks.setdefault(admitted.proposal.id, [("pending", "project", draft.advice)])
        assert len(self.stacks) <= len(PROGRAMS)

    @precondition(lambda self: self.stacks)
    @rule(
        data=st.data(),
        verdict=st.sampled_from(list(STATUS)),
        scope=st.sampled_from([None, "project", "all"]),
        text=st.sampled_from([None, "My words.", "Other words."]),
    )
    def owner_decides(self, data, verdict, scope, text):
        chosen = self.pick(data)
        now = self.stacks[chosen][-1]
        wanted = (STATUS[verdict], scope or now[1], text or now[2])
        changed = verdict_log.decide(self.context, chosen, verdict, scope=scope, text=text).changed
        assert changed == (wanted != now)
        if changed:
            self.stacks[chosen].append(wanted)
            self.order.append(chosen)
            self.logged += 1

    @precondition(lambda self: self.stacks)
    @rule(data=st.data())
    def a_dry_run_or_a_refusal_changes_nothing(self, data):
        verdict_log.decide(self.context, self.pick(data), "accept", dry_run=True)
        with pytest.raises(Refused):
            verdict_log.decide(self.context, self.pick(data), "accept", text="  ")

    @precondition(lambda self: self.stacks)
    @rule(data=st.data(), by_id=st.booleans())
    def owner_undoes(self, data, by_id):
        named = self.pick(data) if by_id else None
        meant = named or (self.order[-1] if self.order else None)
        if meant not in self.order:
            with pytest.raises(Refused):
                verdict_log.undo(self.context, named)
            return
        assert verdict_log.undo(self.context, named).proposal.id == meant
        self.stacks[meant].pop()
        del self.order[len(self.order) - 1 - self.order[::-1].index(meant)]
        self.logged += 1

    @invariant()
    def the_store_agrees(self):
        stored = {p.id: (p.status, p.scope, p.advice) for p in queue.everything(self.context.db)}
        assert stored == {name: stack[-1] for name, stack in self.stacks.items()}
        assert len(queue.decisions(self.context.db)) == self.logged

    @invariant()
    def agents_get_what_is_accepted_and_no_more(self):
        accepted = {name: stack[-1] for name, stack in self.stacks.items() if stack[-1][0] == "accepted"}
        everywhere = {name for name, (_, scope, _) in accepted.items() if scope == "all"}
        db = self.context.db
        assert {lesson.id for lesson in recall_queries.lessons(db, "here")} == set(accepted)
        assert {lesson.id for lesson in recall_queries.lessons(db, "elsewhere")} == everywhere
        assert {lesson.id for lesson in recall_queries.lessons_matching(db, "here", '"go"')} == set(accepted)


TestQueue = Queue.TestCase
TestQueue.settings = settings(max_examples=examples(40), stateful_step_count=30)


def test_concurrent_accepts_make_one_verdict(machine):
    _, lesson = learned(machine)
    command = [machine.programs / "rem-reflect", "accept", lesson]
    racing = [subprocess.Popen(command, env=machine.env, stdout=subprocess.PIPE, text=True) for _ in range(4)]
    answers = [process.communicate()[0] for process in racing]
    assert [process.returncode for process in racing] == [0] * 4
    assert sum("already" in answer for answer in answers) == 3
    assert machine.rows("SELECT count(*) FROM verdicts") == [(1,)]
