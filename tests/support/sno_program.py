"""The body of the stand-in `sno` program."""

import hashlib
import json
import re
import sys
import time
from pathlib import Path

from .sno_schema import Broken, check_lookup, check_run, require

_IMPACT = "level skill_name before_sessions before_failures after_sessions after_failures"
_EVENTS = {
    "rsi.run": "sessions_read duration_ms trigger outcome",
    "rsi.proposal": "level proposal_count skills_touched",
    "rsi.lesson": "level count",
    "rsi.verdict": "level accepted rejected tbd",
    "rsi.impact": _IMPACT,
}


def main(folder: Path):
    argv, stdin, rejected = sys.argv[1:], sys.stdin.buffer.read(), None
    try:
        script, answer, names = _understand(folder, argv, stdin)
    except (Broken, ValueError) as error:
        rejected = str(error)
    with (folder / "calls").open("a") as log:
        log.write(
            json.dumps({"argv": argv, "stdin": stdin.decode(errors="replace"), "rejected": rejected}) + "\n"
        )
    reply = {"error": "invalid_request", "message": rejected} if rejected else _next(folder, script)
    if "hang" in reply:
        time.sleep(600)
    if "error" in reply:
        print(json.dumps({"message": reply["error"]} | reply))
        sys.exit(1)
    text = answer if isinstance(answer, str) else json.dumps(answer | reply.get("reply", {}))
    for name, value in names.items():
        text = text.replace(name, value)
    print(reply.get("stdout", text))


def _next(folder, script):
    path = folder / f"{script}.script"
    replies = json.loads(path.read_text()) if path.exists() else [{}]
    if len(replies) > 1:
        path.write_text(json.dumps(replies[1:]))
    return replies[0]


def _understand(folder, argv, stdin):
    """The script to follow, the plain answer, and names to fill in."""
    consent = (folder / "consent").read_text()
    require(argv[:1] != ["rem"] or consent == "full", f"sno rem was called at consent {consent}")
    match argv:
        case ["station", "consent", "--json"]:
            return "consent", {"consent": consent}, {}
        case ["heartbeat", "--list"]:
            listed = folder / "heartbeat"
            return (
                "heartbeat",
                "WHO  OWNER  LABEL  PID  LOG\n" + (listed.read_text() if listed.exists() else ""),
                {},
            )
        case ["rem", "judge", "--json"]:
            return _judge(folder, stdin)
        case ["rem", "recall", "--json"]:
            check_lookup(json.loads(stdin))
            return "recall", {"lesson_ids": []}, {}
        case ["rem", "verdict", judgment, "accept" | "reject" | "tbd" as verdict, *flags]:
            require(re.fullmatch(r"[0-9a-f-]{36}", judgment), "not a judgment id")
            require(flags == [] or (flags == ["--all-projects"] and verdict == "accept"), "unknown flags")
            answer = {"schema_version": 1, "judgment_id": judgment, "verdict": verdict, "acknowledged": True}
            return "verdict", answer | ({"applies_to": "general"} if flags else {}), {}
        case ["observe", "append", event, *flags] if event in _EVENTS:
            require(consent != "off", "an event was sent at consent off")
            given = dict(re.fullmatch(r"--(\w+)=(.*)|.*", flag).groups() for flag in flags)
            require(
                given.keys() - {"project"} == {"agent", *_EVENTS[event].split()}, f"wrong fields for {event}"
            )
            require(("project" in given) == (given.get("level") == "project"), "level and project disagree")
            return "observe", {}, {}
    raise Broken(f"unknown call: {argv}")


def _judge(folder, stdin):
    request = json.loads(stdin.decode())
    check_run(request)
    bound, digest = folder / f"run-{request['run_id']}", hashlib.sha256(stdin).hexdigest()
    require(not bound.exists() or bound.read_text() == digest, "a run id was reused for other content")
    bound.write_text(digest)
    traces = [session["trace_id"] for half in request["halves"] for session in half["sessions"]]
    answer = {
        "schema_version": 1,
        "run_id": "$RUN",
        "history_acknowledged": True,
        "history_links": [],
        "halves": [],
    }
    return "judge", answer, {"$RUN": request["run_id"], "$TRACE": traces[0] if traces else "none"}
