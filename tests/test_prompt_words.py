"""The words of a lesson's evidence, from the store to the prompt hook."""

from contextlib import closing

import pytest

from measure import prompt_replay
from rem_reflect.cli.context import Context
from rem_reflect.cli.learning.learned import admit_learned
from rem_reflect.learn import LearnedLesson
from rem_reflect.lessons import Evidence
from rem_reflect.store import database
from support.stories import learned

PROJECT = "example.com/acme/shop"
QUOTES = ["walrus comments need the sha", "you skipped the walrus comments"]


@pytest.fixture
def shop(machine):
    root, _ = learned(machine)
    evidence = tuple(
        Evidence("codex", "s", "s.jsonl", n, "owner", each, 1.0) for n, each in enumerate(QUOTES)
    )
    lesson = LearnedLesson(trigger="replying", advice="Cite the sha under comments.", evidence=evidence)
    context = Context(store=machine.store)
    with closing(context.db):
        [admitted] = admit_learned(context, PROJECT, [lesson])
    machine.run("accept", admitted.proposal.id)
    return root


def test_words_of_the_evidence_bring_a_lesson_and_are_not_shown(machine, shop):
    told = machine.context(shop, "prompt", prompt="two more walrus comments")
    assert "Cite the sha" in told
    assert "walrus" not in told


def test_a_purge_leaves_no_phrase_of_the_quotes(machine, shop):
    machine.run("purge", "--text", "walrus", "--yes")
    assert b"walrus" not in b"".join(each.read_bytes() for each in machine.store.glob("reflect.db*"))


def test_the_replay_tells_a_lessons_own_prompts_from_others(machine, shop):
    with closing(database.connect(str(machine.store))) as db:
        matches = prompt_replay.replay(db, [(PROJECT, QUOTES[1]), (PROJECT, "any walrus comments?")])
    assert [each.own for each in matches] == [True, False]
