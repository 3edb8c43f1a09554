import pytest
from msgspec.structs import replace

from rem_reflect import sno
from rem_reflect.lessons import Evidence, Known, Signature
from rem_reflect.proposals import LessonDetail, Proposal, detail_of

ADVICE = "Run pnpm vitest, since npm has no test script here."


def quote(session="s1"):
    return Evidence("codex", session, f"{session}.jsonl", 4, "tool", "Missing script", 1.0)


CITED = [("shop", quote())]
PROVEN = sno.Quotes((quote(),), ("shop",), proven=("a",))
LESSON = sno.CloudLesson(
    "L-1", "j2", "p1", "testing", ADVICE, Signature("sno:L-1"), True, True, "project", "shop", PROVEN, {}
)


def stored(**changes):
    return replace(sno.as_proposal(LESSON, None, "shop", ["a"], None, 5.0), **changes)


def status_of(lesson, rejected=(), page=None):
    proposal = sno.as_proposal(lesson, None, "shop", ["a"], None, 5.0)
    return sno.with_status(proposal, lesson, (quote(),), rejected, page or {}, {"a"})


def test_a_judgment_is_stale_unless_it_is_later_than_ours():
    assert [sno.is_stale("j2", ours) for ours in (None, "j1", "j2", "j3")] == [False, False, True, True]


def test_a_lesson_needs_a_citation_proven_tonight_or_earlier():
    assert sno.proven_citations(LESSON, None).unwrap() == {"a"}
    repeated = replace(LESSON, quotes=sno.Quotes(unproven=("a",)))
    assert sno.proven_citations(repeated, stored()).unwrap() == {"a"}
    assert "none of its quotes" in sno.proven_citations(repeated, None).failure().reason
    invented = replace(LESSON, quotes=sno.Quotes(unproven=("b",)))
    assert "none of its quotes" in sno.proven_citations(invented, stored()).failure().reason


def test_a_lesson_belongs_to_a_project_that_it_quotes():
    assert sno.lesson_project(replace(LESSON, target="bank"), None, CITED).unwrap() == "shop"
    assert "another project" in sno.lesson_project(LESSON, stored(project="bank"), CITED).failure().reason
    general = replace(LESSON, layer="general")
    assert sno.lesson_project(general, stored(project="bank"), CITED).unwrap() == "bank"


def test_sessions_choose_the_project_and_not_quotes():
    cited = [("bank", quote("s0"))] * 3 + [("shop", quote("s1")), ("shop", quote("s2"))]
    assert sno.project_of(cited) == "shop"


def test_a_lesson_for_one_project_keeps_no_quote_from_another():
    cited = [*CITED, ("bank", quote("s2"))]
    assert sno.lesson_evidence(LESSON, "shop", cited) == (quote(),)
    assert sno.lesson_evidence(replace(LESSON, layer="general"), "shop", cited) == (quote(), quote("s2"))


def test_a_rejection_counts_only_where_it_applies():
    here, there, everywhere = stored(), stored(project="bank"), stored(project="bank", scope="all")
    rejected = [here, there, everywhere, stored(kind="rule")]
    assert sno.rejected_in_scope(stored(), rejected) == [here, everywhere]
    assert sno.rejected_in_scope(stored(scope="all"), rejected) == [here, there, everywhere]


def test_only_a_lesson_with_a_verdict_keeps_its_words():
    statuses = ("pending", "tbd", "unlisted", "accepted", "review", "rejected")
    kept = [each for each in statuses if sno.keeps_its_words(stored(status=each))]
    assert kept == ["accepted", "review", "rejected"]


def test_a_page_is_counted_from_its_quotes():
    page = sno.CloudPage("p1", "j1", False, PROVEN, {"count": 99})
    fields = sno.page_fields(page, {"citations": ["earlier"]}, CITED * 2).unwrap()
    assert (fields["count"], fields["project_id"], fields["citations"]) == (1, "shop", ["earlier"])
    assert "none of its quotes" in sno.page_fields(page, {}, []).failure().reason


def test_a_skill_edit_needs_quoted_pages_of_the_right_class():
    edit = sno.CloudEdit("e", "j1", "body", "Fix a step", ("p1",))
    assert sno.edit_evidence(edit, {"p1": ({"class": "SKILL_DEFECT"}, CITED)}).unwrap() == CITED
    for pages, reason in [
        ({}, "there is no page p1"),
        ({"p1": ({"class": "EXECUTION_LAPSE"}, CITED)}, "only SKILL_DEFECT"),
        ({"p1": ({"class": "SKILL_DEFECT"}, [])}, "no quotes"),
    ]:
        assert reason in sno.edit_evidence(edit, pages).failure().reason


def test_a_new_judgment_replaces_what_the_last_one_set_and_keeps_the_rest():
    old = stored(detail={"skill": "x", "reminder": "y", "at_once": "why", "helped": 2, "later": 1})
    new = sno.as_proposal(LESSON, old, "shop", ["a"], None, 9.0)
    expected = LessonDetail(page="p1", sno={}, citations=("a",), listed=True, helped=2)
    assert (detail_of(new, LessonDetail), new.detail["later"], new.created_at) == (expected, 1, 5.0)


def test_only_a_listed_general_lesson_reaches_all_projects():
    general = replace(LESSON, layer="general")
    lessons = (general, replace(general, listed=False), LESSON)
    assert [status_of(each).scope for each in lessons] == ["all", "project", "project"]


def test_a_lesson_is_accepted_only_if_listed_verified_and_beyond_doubt():
    assert status_of(LESSON).status == "accepted"
    assert detail_of(status_of(LESSON), LessonDetail).at_once
    assert status_of(replace(LESSON, listed=False)).status == "unlisted"
    assert status_of(replace(LESSON, verified=False)).status == "pending"
    assert status_of(replace(LESSON, quotes=replace(PROVEN, unproven=("b",)))).status == "pending"
    assert status_of(LESSON, page={"superseded": True}).status == "pending"
    assert "You rejected L-0" in status_of(LESSON, [Known("L-0", LESSON.signature, ADVICE, ())]).note


def test_a_rejected_lesson_is_recognised_by_its_words():
    assert sno.in_the_same_words(stored(), [Known("L-0", Signature("k"), ADVICE.upper(), ())]) == "L-0"
    assert sno.in_the_same_words(stored(), [Known("L-0", LESSON.signature, "Never force-push.", ())]) is None


def test_only_a_lesson_in_force_gains_a_remark_and_it_keeps_its_words():
    remark = replace(LESSON, advice="Other words.", fields={"did_not_prevent": True})
    after = sno.annotated(stored(status="accepted"), remark)
    assert (after.advice, detail_of(after, LessonDetail).did_not_prevent) == (ADVICE, True)
    assert sno.annotated(stored(status="rejected"), remark) == stored(status="rejected")


def after(*effects, followed="yes", labelled=True) -> Proposal:
    lesson = stored(status="accepted")
    for effect in effects:
        lesson = sno.after_reading(lesson, sno.CloudReading("s1.v1", "L-1", followed, effect, labelled))
    return lesson


def test_more_harm_than_help_sends_a_lesson_to_review():
    assert after("helped", "harmful").status == "accepted"
    assert after("helped", "harmful", "harmful").status == "review"


@pytest.mark.parametrize("changes", [{"followed": "no"}, {"labelled": False}])
def test_a_judgment_that_could_not_tell_is_not_counted(changes):
    assert after("harmful", **changes) == after()
