"""What Sno's protocol allows in a request. It shares no code with the product."""

import re

HARNESSES = ["claude-code", "codex", "hermes", "openclaw", "cursor"]
NUMBER, TEXT, MAYBE_TEXT, MAYBE_INT = (int, float), str, (str, type(None)), (int, type(None))
_KINDS = {
    None,
    "exit_nonzero",
    "tool_error",
    "denied",
    "interrupted",
    "timeout",
    "edit_mismatch",
    "script_error",
    "hook_block",
}
_CALL = {
    "call_id": TEXT,
    "line_start": int,
    "line_end": int,
    "turn": MAYBE_INT,
    "tool": TEXT,
    "target": MAYBE_TEXT,
    "started_at": MAYBE_TEXT,
    "ended_at": MAYBE_TEXT,
    "failed": bool,
    "failure_kind": _KINDS,
    "exit_code": MAYBE_INT,
    "benign_nonzero": bool,
    "error_excerpt": MAYBE_TEXT,
    "command_text": MAYBE_TEXT,
    "result_excerpt": MAYBE_TEXT,
}
_SESSION = {
    "trace_id": TEXT,
    "session_id": TEXT,
    "project_id": TEXT,
    "user_id": TEXT,
    "version": int,
    "source_mtime_ms": NUMBER,
    "source_line_range": [int],
    "skills_loaded": [TEXT],
    "trivial": bool,
    "local_outcome": {"success", "fail", "unknown"},
    "local_reason": TEXT,
    "chunks": [{"id": TEXT, "line_start": int, "line_end": int, "text": TEXT}],
    "calls": [_CALL],
    "external_verdicts": [
        {"line": int, "kind": {"test", "typecheck_lint", "build", "landed"}, "passed": bool, "command": TEXT}
    ],
}
_COUNTS = {"traces": int, "fail": int, "unknown": int}
_REQUEST = {
    "schema_version": {1},
    "run_id": TEXT,
    "halves": [{"harness": set(HARNESSES), "sessions": [_SESSION]}],
    "catalogue": [{"path": TEXT, "name": TEXT, "description": TEXT, "sealed": bool, "skill_md": TEXT}],
    "usage_reads": [{"session_id": TEXT, "lesson_id": TEXT}],
    "usage_shown": [{"session_id": TEXT, "lesson_ids": [TEXT]}],
    "outcome_summary": {
        "adopted_units": [{"unit": TEXT, "id": TEXT, "loaded_before": _COUNTS, "loaded_after": _COUNTS}]
    },
}
_HISTORY = {"pages": [dict], "lessons": [dict], "proposals": [dict], "skill_impact_rows": [dict]}
_LOOKUP = {
    "project_id": TEXT,
    "message": TEXT,
    "lessons": [{"lesson_id": TEXT, "situation": dict, "advice": TEXT}],
}


class Broken(Exception):
    pass


def require(holds, rule):
    if not holds:
        raise Broken(rule)


def conform(value, shape, where="request"):
    """A dict is a closed object, a list a list of its one shape, a set the values allowed."""
    if isinstance(shape, dict):
        require(
            isinstance(value, dict) and value.keys() == shape.keys(), f"{where} needs exactly {list(shape)}"
        )
        for name, inner in shape.items():
            conform(value[name], inner, f"{where}.{name}")
    elif isinstance(shape, list):
        require(isinstance(value, list), f"{where} is not a list")
        for item in value:
            conform(item, shape[0], f"{where}[]")
    elif isinstance(shape, set):
        require(value in shape, f"{where} may not be {value!r}")
    else:
        require(
            isinstance(value, shape) and (shape is bool or not isinstance(value, bool)),
            f"{where} has the wrong type",
        )
        require(
            not re.search("[\x00\ud800-\udfff]", value if isinstance(value, str) else ""),
            f"{where} has a NUL or a surrogate",
        )


def check_lookup(request):
    conform(request, _LOOKUP)


def check_run(request):
    conform(request, _REQUEST | ({"history": _HISTORY} if "history" in request else {}))
    require(
        re.fullmatch(r"\d{8}-\d{4}(-local-[0-9a-f-]{36})?", request["run_id"]), "run_id has the wrong form"
    )
    order = [HARNESSES.index(half["harness"]) for half in request["halves"]]
    require(order == sorted(set(order)), "halves are out of order or repeated")
    require(all(half["sessions"] for half in request["halves"]), "a half has no sessions")
    sessions = [session for half in request["halves"] for session in half["sessions"]]
    for session in sessions:
        _check_session(session)
    named = {row["session_id"] for row in request["usage_reads"] + request["usage_shown"]}
    require(
        named <= {session["session_id"] for session in sessions}, "usage names a session that is not sent"
    )


def _units(text):
    return len(text.encode("utf-16-le")) // 2


def _check_session(session):
    trace, chunks, numbers = session["trace_id"], session["chunks"], []
    require(
        session["version"] >= 1 and trace == f"{session['session_id']}.v{session['version']}",
        "trace_id is wrong",
    )
    require(len(session["source_line_range"]) == 2 and chunks, "a session needs a line range and a chunk")
    for index, chunk in enumerate(chunks, 1):
        head, _, body = chunk["text"].partition("\n")
        expected = f"{trace} chunk {index} of {len(chunks)} lines {chunk['line_start']}-{chunk['line_end']}"
        lines = body.split("\n")[:-1]
        require(
            chunk["id"] == f"{trace}#{index}" and head.removesuffix(" oversized") == expected,
            "a chunk's head is wrong",
        )
        require(_units(body) <= 40_000 or (head != expected and len(lines) == 1), "a chunk is too long")
        require(
            "\r" not in body and all(re.match(r"\d+: ", line) for line in lines), "a line is not numbered"
        )
        own = [int(line.partition(":")[0]) for line in lines]
        require(
            [own[0], own[-1]] == [chunk["line_start"], chunk["line_end"]] if own else chunk["line_end"] == 0,
            "a chunk's range is wrong",
        )
        numbers += own
    require(numbers == list(range(2, len(numbers) + 2)), "lines must count up from 2")
    for call in session["calls"]:
        require(2 <= call["line_start"] <= call["line_end"] < len(numbers) + 2, "a call's lines do not exist")
        require(
            len(call["target"] or "") <= 200 and len(call["error_excerpt"] or "") <= 600,
            "a call's text is too long",
        )
        require(call["failed"] or call["error_excerpt"] is None, "error_excerpt on a call that did not fail")
    ends = {call["line_end"] for call in session["calls"]}
    require(
        all(each["line"] in ends for each in session["external_verdicts"]),
        "a verdict is not on a call's result",
    )
