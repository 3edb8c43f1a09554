"""Expands `demo_answer.toml` into what a model would answer to the dossier of the demo's history."""

import json
import tomllib
from importlib.resources import files

from rem_reflect.learn import Dossier


def answer_to(dossier: Dossier) -> str:
    shipped = tomllib.loads(files("rem_reflect.cli.demo").joinpath("demo_answer.toml").read_text("utf-8"))
    lessons = [
        {
            "trigger": lesson["trigger"],
            "advice": lesson["advice"],
            "check": lesson.get("check"),
            "evidence": [{"tag": _tag_of(quote, dossier), "quote": quote} for quote in lesson["quotes"]],
        }
        for lesson in shipped["lessons"]
    ]
    return json.dumps({"dossier": dossier.id, "lessons": lessons})


def _tag_of(quote: str, dossier: Dossier) -> str:
    """The tag of the entry that holds the quote. With none it is empty, and the checks drop the citation."""
    for entry in dossier.entries:
        if any(quote in span.text for occurrence in entry.occurrences for span in occurrence.spans):
            return entry.tag
    return ""
