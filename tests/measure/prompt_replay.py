"""Replays a store's own prompts against its lessons, as the prompt hook matches them (docs/delivery.md).

It works on a copy in memory, in which every waiting lesson is accepted. Each distinct prompt is taken as the
first of a session that was told nothing. A match is `own` if the prompt is in that lesson's evidence.
"""

import argparse
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rem_reflect import recall
from rem_reflect.hooks.prompt_matching import lessons_for_prompt
from rem_reflect.store import database, prompt_words, queue

PROMPTS = """SELECT DISTINCT s.project, p.text FROM prompts p JOIN sessions s ON s.id = p.session
    WHERE p.via IN ('typed', 'queued') AND NOT s.subagent AND NOT s.automated ORDER BY p.text"""


class Match(NamedTuple):
    lesson: recall.Lesson
    prompt: str
    own: bool


def with_all_accepted(store):
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(database.connect(str(store), migrate=False)) as db:
        db.backup(copy)
    for proposal in queue.having(copy, ["pending"]):
        if proposal.kind == "lesson":
            queue.save(copy, replace(proposal, status="accepted"))
    prompt_words.refresh(copy)
    return copy


def is_quoted(db, lesson, prompt):
    quotes = [each.quote for each in queue.evidence(db, lesson.id) if each.speaker == "owner"]
    return any(one_line(quote).strip("…") in one_line(prompt) for quote in quotes)


def one_line(text):
    return " ".join(text.split())


def replay(db, prompts):
    return [
        Match(lesson, prompt, is_quoted(db, lesson, prompt))
        for project, prompt in prompts
        for lesson in lessons_for_prompt(db, project, "replay", prompt, set())
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("--sample", type=int, default=30, help="how many matches of each kind to print")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--about", help="also list the prompts with these words that got no lesson")
    options = parser.parse_args()
    with closing(with_all_accepted(options.store)) as db:
        prompts = db.execute(PROMPTS).fetchall()
        matches = replay(db, prompts)
    answered = {each.prompt for each in matches}
    print(f"{len(answered)} of {len(prompts)} prompts got a lesson")
    for name, own in (("own", True), ("other", False)):
        found = [each for each in matches if each.own == own]
        print(f"{name}: {len(found)} matches")
        for lesson, prompt, _ in sorted(Random(options.seed).sample(found, min(len(found), options.sample))):
            print(f"  {lesson.trigger[:40]}: {lesson.advice[:30]} <- {one_line(prompt)[:140]}")
    if options.about:
        about = [prompt for _, prompt in prompts if options.about.lower() in prompt.lower()]
        missed = [one_line(prompt)[:140] for prompt in about if prompt not in answered]
        print(f"{len(missed)} of {len(about)} prompts about {options.about!r} got none", *missed, sep="\n  ")


if __name__ == "__main__":
    main()
