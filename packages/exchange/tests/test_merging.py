from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rem_reflect import exchange, proposals
from rem_reflect.exchange import Item
from rem_reflect.lessons import Signature
from rem_reflect.memory import SLOTS, Slot

LESSON = proposals.Proposal(
    id="L-1", source="model", project="p", trigger="t", advice="a", signature=Signature("k"), created_at=1
)
VERDICTS = st.lists(st.sampled_from(["accept", "reject", "tbd"]), max_size=4)


def decided(verdicts, start):
    proposal, log = LESSON, []
    for step, verdict in enumerate(verdicts):
        if decision := proposals.decide(proposal, verdict, start + 2.0 * step, "terminal").unwrap():
            proposal = proposals.applied(proposal, decision)
            log.append(decision)
    return Item(proposal, (), tuple(log))


def merged(here, arriving):
    change = exchange.merge(here, arriving, 99, guards=False).change
    return replace(change, verdicts=here.verdicts + change.verdicts) if change else here


@given(VERDICTS, VERDICTS)
def test_two_stores_agree_on_the_later_verdict_and_then_rest(ours, theirs):
    one, other = decided(ours, 10), decided(theirs, 11)
    latest = max(one, other, key=lambda item: item.proposal.decided_at or 0)
    assert merged(one, other).proposal == merged(other, one).proposal == latest.proposal
    assert exchange.merge(merged(one, other), other, 99, guards=False).outcome == "unchanged"


@given(VERDICTS)
def test_what_is_written_reads_back(verdicts):
    item = decided(verdicts, 10)
    assert exchange.read(exchange.write([item])).unwrap().records == [item]


@given(st.binary(max_size=60))
def test_no_line_spoils_the_next(junk):
    header, line, _ = exchange.write([Item(LESSON)]).split(b"\n")
    assert exchange.read(b"\n".join([header, junk, line])).unwrap().records == [Item(LESSON)]


def test_a_skill_that_was_changed_here_keeps_its_verdict():
    here = decided(["accept"], 10)
    here = replace(here, proposal=replace(here.proposal, detail={"created": ["SKILL.md"]}))
    assert exchange.merge(here, decided(["reject"], 20), 99, guards=False) == exchange.Merge("applied here")


def test_another_proposal_under_the_same_id_is_not_merged():
    other = Item(replace(LESSON, project="q", signature=Signature("other")))
    assert exchange.merge(Item(LESSON), other, 99, guards=False) == exchange.Merge("collided")


def test_a_guard_is_imported_as_one_only_when_allowed():
    signature = Signature("k", program=("git", "push"), wrong=("--force",))
    guard = Item(replace(LESSON, status="accepted", guard=True, signature=signature))
    plain = exchange.merge(None, guard, 99, guards=False)
    assert (plain.change.proposal.guard, plain.lost_guard) == (False, True)
    assert exchange.merge(plain.change, guard, 99, guards=True).change.proposal.guard


def test_our_verdict_can_be_made_to_stand_against_a_later_one():
    here, later = decided(["accept"], 10), decided(["reject"], 20)
    assert exchange.merge(here, later, 99, guards=False, ours_stand=True).outcome == "unchanged"


def test_a_slot_gains_the_lines_that_it_lacks_unless_it_is_read_only():
    ours = Slot("p", next(iter(SLOTS)), "one\ntwo")
    theirs = replace(ours, written="two\nthree")
    assert exchange.merged_slot(ours, theirs).written == "one\ntwo\nthree"
    assert exchange.merged_slot(replace(ours, read_only=True), theirs) is None
