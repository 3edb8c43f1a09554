"""Holds an agent to the accepted checks: follows its session, stops a call, or sends it back to work."""

import time
from functools import cache, partial

from rem_reflect import recall
from rem_reflect.host import git, session_log, ssh
from rem_reflect.host.check_state import CheckState
from rem_reflect.recall import Delivery, Request, Rule, Stop
from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import Connection

from . import transcript_ends
from .call_judging import Judge


class Enforcer:
    def __init__(self, db: Connection, store: str, agent: str, request: Request) -> None:
        self._db, self._store, self._agent, self._request = db, store, agent, request
        self._state = CheckState(store, agent, request.session)
        self._notes = self._state.notes() if request.session else ""
        elsewhere = partial(recall_queries.sentences_elsewhere, db)
        self._judge = Judge(request, self._notes, cache(self._project_at), self._rules_of, elsewhere)
        # The owner may yet refuse an edit, so where results are reported it counts only with its result.
        reports_results = "after-tool" in recall.contract(agent).EVENTS
        self._awaits_result = bool(request.edits and request.call) and reports_results

    def answer(self, event: str) -> str:
        """The reason to stop the call or to send the agent back, or "" if there is none."""
        if event == "before-tool":
            return self._before_tool()
        if not self._request.session:
            return ""
        if event == "stop":
            return self._stop()
        if event in ("session-start", "subagent-start", "prompt"):
            self._opening(event)
        else:
            self._result()
        self._state.add_notes(self._judge.notes)
        return ""

    def _opening(self, event: str) -> None:
        request = self._request
        if request.subagent:
            return
        if (event == "session-start" or request.may_open) and self._is_new():
            self._judge.start()
        if event == "prompt" and recall.starts_turn(request):
            self._state.start_turn()
            self._judge.prompt()

    def _is_new(self) -> bool:
        session = self._request.session
        return not (
            self._request.source in ("resume", "compact", "fork")
            or recall.has_opened(session_log.of_session(self._store, self._agent, session))
            or recall_queries.calls_since(self._db, self._agent, session, 0)
        )

    def _result(self) -> None:
        request = self._request
        if request.interrupted or not (self._awaits_result or (request.call and request.call in self._notes)):
            return
        failed = transcript_ends.has_failed(request)
        if self._awaits_result and not failed:
            self._judge.call()
        elif failed:
            self._judge.failure()

    def _before_tool(self) -> str:
        request = self._request
        self._judge.call()
        if self._judge.broken and (reason := self._rule_on_breaks()):
            return reason
        if request.session and not self._awaits_result:
            self._state.add_notes(self._judge.notes)
        return ""

    def _rule_on_breaks(self) -> str:
        request = self._request
        has_read = partial(transcript_ends.has_read, request)
        ruling = recall.ruling(self._judge.broken, request.subagent, self._state.turn(), has_read)
        if not ruling.moment:
            return ""
        # A stop that cannot be remembered would never give way.
        if ruling.keys and not self._remember(ruling.moment, list(ruling.keys)):
            return ""
        self._log(ruling.moment, ruling.ids)
        return ruling.reason

    def _stop(self) -> str:
        request = self._request
        if request.interrupted or request.subagent or request.continued:
            return ""
        if any(stop.moment == "sent-back" for stop in self._state.turn()):
            return ""
        self._judge.finish()
        self._state.add_notes(self._judge.notes)
        if not (self._judge.broken and self._remember("sent-back", [""])):
            return ""
        self._log("sent-back", recall.lesson_ids(self._judge.broken))
        return recall.reason_to_continue(self._judge.broken)

    def _remember(self, moment: str, keys: list[str]) -> bool:
        request, offset = self._request, transcript_ends.size(self._request)
        stops = [Stop(moment, key, request.call, time.time(), offset) for key in keys]
        return bool(request.session) and self._state.add_to_turn(stops)

    def _log(self, moment: str, ids: tuple[str, ...]) -> None:
        if session := self._request.session:
            delivery = Delivery(self._agent, session, moment, time.time(), ids, self._request.subagent)
            session_log.append(self._store, delivery)

    def _project_at(self, folder: str) -> str:
        return recall_queries.project_at(self._db, folder, git.checkout_at(folder), ssh.real_host)

    def _rules_of(self, project: str) -> list[Rule]:
        rules = recall_queries.rules(self._db, project)
        return [rule for rule in rules if recall.offered([rule.lesson], self._request.session)]
