"""Sessions as Sno's rem-reflect copies them: `raw/<user>/<project>/<harness>/<session>.v<N>.json`.

Line 1 is the metadata and ends by opening `records`; each later line is one record, with its number in
the rendered session and its line in the transcript.
"""

import re
from urllib.parse import unquote

from rem_reflect.lessons import Evidence

from ._cleaning import LAST_LINE, identifier
from ._original_files import Files, Row, parsed_or_empty
from ._records import Asked

_VERSION = re.compile(r"[1-9][0-9]{0,8}")
_RENDERED_PREFIX = re.compile(r"\A[0-9]{1,9}: (?:user  tool_result |user |assistant )?")


def session_of(trace: str) -> tuple[str, int]:
    session, _, version = trace.rpartition(".v")
    return (session, int(version)) if session and _VERSION.fullmatch(version) else (trace, 1)


class Traces:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._paths: dict[str, dict[str, str]] = {}
        for path in files.paths:
            if path.startswith("raw/") and path.endswith(".json") and not path.endswith(".label.json"):
                agent, name = map(unquote, path.split("/")[-2:])
                self._paths.setdefault(name.removesuffix(".json"), {})[agent] = path

    def asked(self, purpose: str, agent: str, trace: str, outcome: str, run: Row) -> Asked:
        """How much of a session was sent. If that is unknown, all of it counts, so that none is sent twice."""
        session, version = session_of(trace)
        if not session:
            raise ValueError("it names no session")
        path = self._paths.get(trace, {}).get(agent, "")
        span = self._metadata(path).fields.get("source_line_range")
        bounds = Row({"end": span[-1]} if isinstance(span, list) and span else span)
        end = bounds.number("end") or max((r.number("source_line") for r in self._records(path)), default=0)
        name, at = run.text("run_id")[:200], run.time("run_id")
        return Asked(purpose, identifier(agent), session, version, end or LAST_LINE, outcome, name, at)

    def label(self, agent: str, trace: str) -> str:
        path = self._paths.get(trace, {}).get(agent, "").removesuffix(".json")
        outcome = self._files.document(f"{path}.label.json").text("outcome")
        return outcome if outcome in ("success", "fail") else "unknown"

    def evidence(self, citations: list[Row], agent: str, at: float) -> tuple[Evidence, ...]:
        return tuple(self._cited(each, agent, at) for each in citations if each.text("quote"))

    def _cited(self, citation: Row, agent: str, at: float) -> Evidence:
        """The citation as evidence. If the session's copy is missing, it names no file."""
        trace, number = citation.text("trace_id"), citation.number("line_start")
        copies = self._paths.get(trace, {})
        agent = agent if agent in copies else next(iter(copies), agent)
        path = copies.get(agent, "")
        metadata = self._metadata(path)
        row = next((each for each in self._records(path) if each.number("line_number") == number), Row(None))
        record, line = row.row("record"), row.number("source_line")
        is_agents = "assistant" in (record.text("type", "role"), record.row("payload").text("role"))
        return Evidence(
            agent,
            session_of(trace)[0],
            metadata.text("source_path") if line else "",
            line or number,
            "owner" if row.text("user_text") else "agent" if is_agents else "tool",
            _RENDERED_PREFIX.sub("", citation.text("quote")),
            record.time("timestamp") or metadata.time("source_mtime") or at,
        )

    def _metadata(self, path: str) -> Row:
        first = next(iter(self._files.lines(path)), b"").rstrip() if path else b""
        return parsed_or_empty(first + b"]}" if first.endswith(b"[") else first)

    def _records(self, path: str) -> list[Row]:
        lines = [line.strip().strip(b",") for line in self._files.lines(path)][1:] if path else []
        rows = list(map(parsed_or_empty, lines))
        if rows and not rows[-1].fields:
            rows[-1] = parsed_or_empty(lines[-1].removesuffix(b"]}"))
        return rows
