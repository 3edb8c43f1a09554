"""Expands `fixtures/labelled-story.toml` into a history and its answer key: the default of `make eval`."""

import json
import time
import tomllib
from pathlib import Path

from support.stories import claude_session, codex_session

STORY = Path(__file__).parents[2] / "fixtures" / "labelled-story.toml"
_WRITERS = {"claude-code": claude_session, "codex": codex_session}
_DAY = 86_400


def write(folder):
    """Returns `folder`, after writing `home/` and `LESSONS.json` in it. Sessions are a day apart."""
    story = tomllib.loads(STORY.read_text("utf-8"))
    evidence = {entry["id"]: [] for entry in story["lessons"] + story["noise"]}
    for number, session in enumerate(story["sessions"]):
        steps = session["steps"]
        path = _WRITERS[session["agent"]](
            folder / "home",
            story["cwd"],
            [
                step.get("owner") or (step["run"], step.get("exit", 0), step.get("output", ""))
                for step in steps
            ],
            name=f"story-{number}",
            at=time.time() - (len(story["sessions"]) - number) * _DAY,
        )
        # Counted from the end, since some agents begin a file with a header.
        line = len(path.read_bytes().splitlines())
        for step in reversed(steps):
            if "label" in step:
                evidence[step["label"]].append({"session": path.stem, "line": line})
            line -= 1 if "owner" in step else 2
    key = {
        part: [entry | {"evidence": evidence[entry["id"]]} for entry in story[part]]
        for part in ("lessons", "noise")
    }
    (folder / "LESSONS.json").write_text(json.dumps({"labelled_by": "model"} | key, indent=1), "utf-8")
    return folder
