import pytest
from msgspec.structs import replace

from rem_reflect.learn import LearnedLesson
from rem_reflect.lessons import Draft, Evidence, Instruction, Signature
from rem_reflect.proposals import LessonDetail, admit, admit_learned, detail_of, rank, twins


def said(quote, session="a", speaker="owner"):
    return Evidence("codex", session, "f", 3, speaker, quote, 1.0)


def lesson(advice, *evidence, **more):
    return LearnedLesson(trigger="working here", advice=advice, evidence=evidence, **more)


class Queue:
    """Keeps what is admitted, as the store does."""

    def __init__(self):
        self.known = {}

    def learn(self, *answer, instructions=()):
        results = admit_learned(
            answer, "p", self.known, instructions, self.known, 5.0, lambda _: Signature("do:it")
        )
        for each in results:
            for draft in each.replaced:
                del self.known[draft.id]
            self.save(each.proposal, each.evidence)
        return results

    def run(self, *drafts):
        admitted = admit(drafts, "p", self.known, (), self.known, 5.0)
        for each in admitted:
            self.save(each.proposal, each.evidence)
        return [each.proposal for each in admitted]

    def save(self, proposal, evidence=()):
        earlier = self.known.get(proposal.id, (None, ()))[1]
        by_line = {(each.session, each.line): each for each in (*evidence, *earlier)}
        self.known[proposal.id] = (proposal, tuple(by_line.values()))

    def decide(self, proposal, status):
        decided = replace(proposal, status=status, decided_at=6.0)
        self.save(decided)
        return decided

    def advice(self):
        return sorted(proposal.advice for proposal, _ in self.known.values())


@pytest.fixture
def queue():
    return Queue()


BOTH = said("open it as a draft and never squash my commits")
AS_DRAFT = lesson("Open pull requests as drafts.", BOTH)
NO_SQUASH = lesson("Keep every commit; do not squash.", BOTH)
LINT = [said("run the linter, with just lint-all", name) for name in "abcde"]
STOCK = Draft(
    "repeated-instruction", Signature("practice:lint"), "finishing", "Run the linter.", tuple(LINT), 0.9
)
SPECIFIC = lesson("Run `just lint-all`, the linter for every package.", LINT[0])
FAILED = [said("Missing script: test", name, "tool") for name in "xyz"]
GUARD = Signature("command:npm test", program=("npm", "test"), wrong=("test",), error="Missing script")
FIX = Draft("command-fix", GUARD, "running npm test", "Use `pnpm test`.", tuple(FAILED), 0.8)


def test_a_new_lesson_waits_with_what_the_answer_said_of_it(queue):
    [new] = queue.learn(replace(AS_DRAFT, check="use `--draft`", cues=("PR",), all_projects=True))
    proposal, detail = new.proposal, detail_of(new.proposal, LessonDetail)
    assert (new.fate, proposal.source, proposal.status, proposal.scope) == (
        "new",
        "learned",
        "pending",
        "all",
    )
    assert (detail.check, detail.cues, detail.all_projects) == ("use `--draft`", ("PR",), True)


def test_a_tools_text_alone_is_no_habit_of_the_owners(queue):
    [new] = queue.learn(lesson("Use pnpm.", FAILED[0], all_projects=True))
    assert new.proposal.scope == "project"


def test_two_lessons_from_one_quote_stay_two(queue):
    queue.learn(AS_DRAFT)
    assert [each.fate for each in queue.learn(NO_SQUASH)] == ["new"]
    assert twins([proposal for proposal, _ in queue.known.values()]) == {}


def test_the_same_answer_again_changes_nothing(queue):
    [stock, _] = queue.run(STOCK, FIX)
    answer = (AS_DRAFT, NO_SQUASH, replace(SPECIFIC, same_as=stock.id), lesson("Only pnpm works.", *FAILED))
    queue.learn(*answer)
    before = dict(queue.known)
    assert {each.fate for each in queue.learn(*answer)} == {"added"}
    assert queue.known == before


@pytest.mark.parametrize("named", [False, True])
def test_a_specific_lesson_replaces_a_stock_draft_for_good(queue, named):
    [stock] = queue.run(STOCK)
    specific = lesson("Use `just tidy`.", said("tidy it", "q"), same_as=stock.id) if named else SPECIFIC
    [result] = queue.learn(specific)
    assert (result.fate, result.proposal.signature) == ("replaced", STOCK.signature)
    queue.run(STOCK)
    assert queue.known == {stock.id: (result.proposal, specific.evidence)}


def test_a_draft_made_after_the_lesson_gives_it_evidence_and_a_signature(queue):
    queue.learn(lesson("This workspace needs pnpm.", FAILED[0]))
    [joined] = queue.run(FIX)
    assert (joined.advice, joined.signature) == ("This workspace needs pnpm.", GUARD)
    assert [len(evidence) for _, evidence in queue.known.values()] == [3]


def test_one_lesson_replaces_several_drafts_and_keeps_the_guard(queue):
    queue.run(STOCK, FIX)
    [result] = queue.learn(lesson("Run the linter and the tests through pnpm.", LINT[0], *FAILED))
    assert (len(result.replaced), result.proposal.signature) == (2, GUARD)
    queue.run(STOCK, FIX)
    assert len(queue.known) == 1


def test_a_draft_about_something_else_in_the_same_message_stays(queue):
    queue.run(STOCK)
    [result] = queue.learn(lesson("Never run migrations against production.", LINT[0]))
    queue.run(STOCK)
    assert (result.fate, len(queue.known)) == ("new", 2)


def test_two_lessons_that_name_one_draft_stay_two(queue):
    [stock] = queue.run(STOCK)
    results = queue.learn(replace(SPECIFIC, same_as=stock.id), replace(AS_DRAFT, same_as=stock.id))
    assert [each.fate for each in results] == ["replaced", "new"]


def test_an_accepted_stock_lesson_does_not_swallow_a_specific_one(queue):
    queue.decide(queue.run(STOCK)[0], "accepted")
    assert [each.fate for each in queue.learn(SPECIFIC)] == ["new"]


def test_same_as_adds_only_evidence_to_what_was_accepted(queue):
    accepted = queue.decide(queue.learn(AS_DRAFT)[0].proposal, "accepted")
    other = lesson("Merge at once.", said("go", "b"), same_as=accepted.id, check="x", all_projects=True)
    [result] = queue.learn(other)
    assert (result.fate, result.proposal, len(queue.known[accepted.id][1])) == ("added", accepted, 2)


@pytest.mark.parametrize(
    ("advice", "evidence", "named"),
    [
        ("Leave it unready for review.", said("later", "b"), True),
        ("Leave it unready for review.", BOTH, False),
        ("A pull request should start out as a draft.", said("draft first", "b"), False),
    ],
)
def test_rewording_does_not_bring_back_a_rejected_lesson(queue, advice, evidence, named):
    rejected = queue.decide(queue.learn(AS_DRAFT)[0].proposal, "rejected")
    [result] = queue.learn(lesson(advice, evidence, same_as=rejected.id if named else None))
    assert (result.fate, result.proposal, len(queue.known)) == ("rejected", rejected, 1)


def test_rejecting_one_lesson_of_a_quote_spares_the_other(queue):
    queue.decide(queue.learn(AS_DRAFT)[0].proposal, "rejected")
    assert [each.fate for each in queue.learn(AS_DRAFT, NO_SQUASH)] == ["rejected", "new"]


@pytest.mark.parametrize("status", ["accepted", "rejected"])
def test_the_opposite_in_the_same_words_is_another_lesson(queue, status):
    queue.decide(queue.learn(lesson("Install with pnpm, not npm.", said("pnpm")))[0].proposal, status)
    assert queue.learn(lesson("Install with npm, not pnpm.", said("npm", "b")))[0].fate == "new"


def test_what_the_instructions_say_does_not_wait(queue):
    line = Instruction("AGENTS.md", 4, "Open pull requests as drafts.")
    [result] = queue.learn(AS_DRAFT, instructions=[line])
    assert (result.fate, result.proposal.status) == ("written", "written")
    assert "AGENTS.md line 4" in result.proposal.note


def test_a_lesson_against_a_cited_instruction_waits(queue):
    line = Instruction("AGENTS.md", 4, "Squash before merging.")
    [result] = queue.learn(lesson("Never squash.", BOTH, written=(line,)), instructions=[line])
    assert (result.fate, result.proposal.note) == ("new", "Compare AGENTS.md line 4: Squash before merging.")


def test_a_conflict_follows_a_replaced_draft_and_an_unknown_one_is_dropped(queue):
    stock, fix = queue.run(STOCK, FIX)
    answer = (
        lesson("Run the linter and the tests through pnpm.", LINT[0], *FAILED, conflicts_with="L-none"),
        lesson("Skip linting.", said("no lint", "q"), conflicts_with=stock.id),
    )
    rivals = [detail_of(each.proposal, LessonDetail).conflicts_with for each in queue.learn(*answer)]
    assert rivals == [None, fix.id]


def test_rank_weighs_order_own_words_and_sessions_and_puts_drafts_last(queue):
    [draft] = queue.run(STOCK)
    firm, frequent, trivia = (
        each.proposal
        for each in queue.learn(
            replace(AS_DRAFT, position=2),
            lesson("Sign tags.", said("sign the tag", "t"), position=3),
            lesson("Quote globs.", said("no matches found", "g", "tool"), position=9),
        )
    )
    sessions = ((frequent, 4), (firm, 1), (trivia, 60), (draft, 60))
    scores = [rank(proposal, [1.0] * count, 1.0) for proposal, count in sessions]
    assert scores == sorted(set(scores), reverse=True)
