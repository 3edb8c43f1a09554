from msgspec.structs import asdict, replace

from rem_reflect.lessons import Signature
from rem_reflect.proposals import Proposal, applied, decide, undo

LESSON = Proposal(
    id="L-1",
    source="s",
    project="p",
    trigger="pushing",
    advice="Ask.",
    signature=Signature("k"),
    created_at=0,
)


def test_a_standing_holds_only_fields_of_a_proposal():
    decision = decide(LESSON, "accept", 1, "script").unwrap()
    assert replace(LESSON, **asdict(decision.after)) == applied(LESSON, decision)


def test_a_new_trigger_alone_is_a_decision_that_can_be_undone():
    accepted = replace(LESSON, status="accepted")
    decision = decide(accepted, "accept", 1, "script", trigger="releasing").unwrap()
    edited = applied(accepted, decision)
    assert edited.trigger == "releasing"
    assert applied(edited, undo(edited, [decision], 2, "script").unwrap()) == accepted
