import pytest
from msgspec.structs import replace

from rem_reflect.proposals import SkillDetail, StagedSkill, admit_skill_edit, detail_of, skill_edit_proposal
from rem_reflect.reminders import Reminder


def edit(proposal_id, line="Use pnpm.", skill="deploy", digest="old"):
    detail = SkillDetail(skill, Reminder(line), StagedSkill("/s/SKILL.md", digest, ""), diff=digest)
    about = {"source": "model", "project": "shop", "trigger": "deploying", "summary": "npm fails here."}
    return skill_edit_proposal(detail, proposal_id=proposal_id, now=0, **about)


def test_a_reminder_is_the_advice_and_its_summary_the_note():
    assert (edit("E-1").advice, edit("E-1").note) == ("Use pnpm.", "npm fails here.")


def test_a_repeat_of_a_waiting_edit_sets_it_against_todays_file():
    admitted = admit_skill_edit(edit("E-2", "Use  pnpm.", digest="new"), [edit("E-1")]).unwrap()
    detail = detail_of(admitted, SkillDetail)
    assert (admitted.id, detail.staged.sha256, detail.diff) == ("E-1", "new", "new")
    assert detail.edit == Reminder("Use pnpm.")


@pytest.mark.parametrize(
    ("status", "word"), [("accepted", "accepted"), ("review", "accepted"), ("rejected", "rejected")]
)
def test_a_repeat_of_a_decided_edit_is_refused(status, word):
    refusal = admit_skill_edit(edit("E-2"), [replace(edit("E-1"), status=status)]).failure()
    assert refusal.reason == f"The same edit was {word} as E-1."


def test_another_edit_is_new_but_needs_an_id_of_its_own():
    assert admit_skill_edit(edit("E-2", skill="release"), [edit("E-1")]).unwrap().id == "E-2"
    assert "has the id E-1" in admit_skill_edit(edit("E-1", "Use yarn."), [edit("E-1")]).failure().reason
