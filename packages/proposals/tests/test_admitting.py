import pytest
from msgspec.structs import replace

from rem_reflect.lessons import Draft, Evidence, Instruction, Signature
from rem_reflect.proposals import admit, twins


def draft(key="npm test", advice="Use `pnpm test`.", sessions=("a", "b"), **more):
    seen = tuple(Evidence("codex", name, "f", 3, "tool", "Missing script", 1.0) for name in sessions)
    signature = Signature(key, program=("npm", "test"), fix="pnpm test")
    return Draft("command-fix", signature, "running npm test", advice, seen, 0.8, **more)


def admitted(drafts, *known, instructions=()):
    by_id = {proposal.id: (proposal, ()) for proposal in known}
    return admit(drafts, "p", by_id, instructions, by_id, 5.0)


FIRST = replace(admitted([draft()])[0].proposal, sessions=2)


def test_a_new_draft_waits_under_an_id_of_its_own():
    one, other = admitted([draft(), draft("make lint", sessions=("c",))])
    assert (one.is_new, one.proposal.status) == (True, "pending")
    assert one.proposal.id == FIRST.id != other.proposal.id


def test_a_repeat_adds_evidence_and_may_improve_the_words():
    [again] = admitted([draft(advice="Run `pnpm test`.", sessions="abc")], FIRST)
    assert (again.is_new, again.proposal.advice, len(again.evidence)) == (False, "Run `pnpm test`.", 3)


def test_a_draft_with_less_evidence_leaves_the_words_alone():
    [again] = admitted([draft(advice="Worse.", sessions="c")], FIRST)
    assert again.proposal.advice == FIRST.advice


@pytest.mark.parametrize("status", ["accepted", "rejected", "tbd"])
def test_a_verdict_stands_against_a_repeat(status):
    decided = replace(FIRST, status=status)
    [again] = admitted([draft(advice="Other words.", sessions="abc")], decided)
    assert again.proposal == decided


def test_what_the_instructions_say_is_not_offered_until_they_stop_saying_it():
    [written] = admitted([draft()], instructions=[Instruction("AGENTS.md", 4, "Tests: `pnpm test`")])
    assert written.proposal.status == "written"
    assert admitted([draft()], written.proposal)[0].proposal.status == "pending"


@pytest.mark.parametrize(("before", "after"), [("pending", "superseded"), ("accepted", "review")])
def test_a_later_statement_retires_an_undecided_rule_and_flags_an_accepted_one(before, after):
    later = draft("yarn", "Use yarn.", sessions="z", replaces=("npm test",))
    new, old = admitted([later], replace(FIRST, status=before))
    assert (new.is_new, old.proposal.status) == (True, after)
    assert "Use yarn." in old.proposal.note


def test_of_twins_the_one_with_a_verdict_stays():
    rejected = replace(FIRST, id="L-2", status="rejected", sessions=1)
    assert twins([FIRST, rejected, replace(rejected, id="L-3", status="accepted")]) == {FIRST.id: "L-2"}
