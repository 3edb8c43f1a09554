"""Writing one source's events."""

import time
from hashlib import blake2b

from msgspec.structs import asdict

from rem_reflect.digest import Kept
from rem_reflect.transcripts import SessionInfo, Told, ToolResult, without_place

from . import dates, reply_floor
from .database import Database
from .queries import beside

_SQL = beside(__file__)
EVENT_TABLES = ("prompts", "replies", "calls", "usage", "hook_runs", "skill_loads")
_NO_RESULT = (None, None, None, None, "")


class _Sessions(dict[str, int | None]):
    """Row ids by session name, added on first use; None for a session that is skipped."""

    def __init__(self, db: Database, agent: str, source: int) -> None:
        self._db, self._agent, self._source = db, agent, source

    def __missing__(self, name: str) -> int | None:
        row, skip = self.row(name)
        self[name] = None if skip else row
        return self[name]

    def row(self, name: str) -> tuple[int, str | None]:
        found = self._db.execute(_SQL["find_session"], (self._agent, name)).fetchone()
        if found is None:
            found = self._db.execute(_SQL["add_session"], (self._agent, name, self._source)).lastrowid, None
        return found[0], found[1]


class SourceWriter:
    """Takes a source's events batch by batch, inside the caller's transaction."""

    def __init__(
        self, db: Database, agent: str, source: int, *, rewritten: bool, is_transcript: bool
    ) -> None:
        self._db, self._agent, self._source, self._is_transcript = db, agent, source, is_transcript
        self._sessions = _Sessions(db, agent, source)
        self._last = {t: db.execute(_SQL["last_id"].format(table=t)).fetchone()[0] for t in EVENT_TABLES}
        self._floor = reply_floor.get(db)
        self._seen: set[int] | None = set() if rewritten else None

    def command(self, key: str) -> str:
        """The command of the stored call with this key, or an empty string."""
        row = self._db.execute(_SQL["command"], (self._hash(key),)).fetchone()
        return "" if row is None else str(row[0])

    def write(self, kept: Kept) -> None:
        """Stores one batch of events. Call `describe` for the batch's sessions first."""
        ids, key, source, run = self._sessions, self._hash, self._source, self._db.executemany
        if self._floor is not None:
            kept = reply_floor.above(kept, self._floor)
        run(_SQL["retract"], [(key(e.key), source) for e in kept.retracted])
        self._upsert("prompt", [
            (key(k), s, source, e.line, e.at, e.via, e.text)
            for k, e in kept.prompts.items() if (s := ids[e.session])
        ])  # fmt: skip
        self._upsert("reply", [
            (key(k), s, source, e.line, e.at, e.kind, e.text)
            for k, e in kept.told.items() if (s := ids[e.session]) and self._is_to_the_owner(e)
        ])  # fmt: skip
        if self._seen is not None:
            self._rekey_deleted_originals(kept)
        results, arguments = kept.results | kept.with_causes, kept.arguments
        self._upsert("call", [
            (key(k), s, source, e.line, e.at, e.tool, e.kind, e.skill, e.cwd, e.target, arguments.get(k, ""),
             e.escalated, *(_result_columns(results[k]) if k in results else _NO_RESULT))
            for k, e in kept.calls.items() if (s := ids[e.session])
        ])  # fmt: skip
        run(
            _SQL["result"],
            [(*_result_columns(e), key(k), source) for k, e in results.items() if k not in kept.calls],
        )
        run(_SQL["usage"], [
            (key(k), s, source, e.at, e.model, e.input, e.cache_read, e.cache_write, e.output, e.thinking)
            for k, e in kept.usage.items() if (s := ids[e.session])
        ])  # fmt: skip
        run(_SQL["hook_run"], [
            (key(e.key), s, source, e.line, e.at, e.name, e.event, e.status, e.command, e.exit_code,
             e.duration_ms)
            for e in kept.hooks if (s := ids[e.session])
        ])  # fmt: skip
        run(_SQL["skill_load"], [
            (key(e.key), s, source, e.line, e.at, e.name, e.folder)
            for e in kept.skills if (s := ids[e.session])
        ])  # fmt: skip
        run(_SQL["clue"], [(s, kind, value) for name, kind, value in kept.clues if (s := ids[name])])
        run(_SQL["sender"], [(s, *sender) for name, *sender in kept.senders if (s := ids[name])])

    @property
    def seen(self) -> set[int]:
        """The keys of the events written so far. They are noted only for a source that is `rewritten`."""
        return self._seen or set()

    def finish(self) -> None:
        after = self._last if self._seen is None else dict.fromkeys(self._last, 0)
        believable = {"earliest": dates.EARLIEST, "latest": dates.latest(time.time())}
        spans = [{"id": row, **after, **believable} for row in self._sessions.values() if row]
        self._db.executemany(_SQL["span_session"], spans)
        if self._seen is not None:
            self._drop_rekeyed(self._seen)

    def describe(self, info: SessionInfo, origin: str | None) -> None:
        """Stores what is known about a session. If it is to be skipped, deletes its events."""
        row, _ = self._sessions.row(info.session)
        if self._is_transcript:
            self._db.execute(_SQL["claim_session"], (self._source, row))
        self._db.execute(_SQL["describe_session"], {**asdict(info), "id": row, "origin": origin})
        if info.skip:
            self._sessions[info.session] = None
            forget_session(self._db, row)

    def _is_to_the_owner(self, told: Told) -> bool:
        """In a chat, the agent also answers other people, whose messages are not stored as prompts."""
        answered = told.chat_message
        return not answered or bool(
            self._db.execute(_SQL["has_prompt"], (self._digest(answered),)).fetchone()
        )

    def _upsert(self, name: str, rows: list[tuple[object, ...]]) -> None:
        # Most rows are new. A statement that may update takes twice as long, because of the table's triggers.
        only_new = _SQL[name].partition("DO UPDATE")[0] + "DO NOTHING"
        if self._db.executemany(only_new, rows).rowcount < len(rows):
            self._db.executemany(_SQL[name], rows)

    def _rekey_deleted_originals(self, kept: Kept) -> None:
        """Gives today's keys to calls that were stored by id alone, from a transcript that is gone.

        That transcript cannot be read again, so a fork's copies of its calls would count a second time.
        """
        for key, call in kept.calls.items():
            if (call_id := without_place(key)) != key:
                self._db.execute(
                    _SQL["rekey_call"], (self._hash(key), self._digest(call_id), call.at, self._source)
                )

    def _drop_rekeyed(self, seen: set[int]) -> None:
        """Deletes the old rows of events that a rewritten file records under a new key.

        Events that the file has simply lost keep their rows.
        """
        for table, last in self._last.items():
            rows = self._db.execute(
                _SQL["rekeyed"].format(table=table), {"source": self._source, "last": last}
            )
            stale = [(row,) for row, key in rows if key not in seen]
            self._db.executemany(_SQL["delete_row"].format(table=table), stale)

    def _digest(self, key: str) -> int:
        return stored_key(self._agent, key)

    def _hash(self, key: str) -> int:
        """The key as it is stored. It is also noted as `seen`."""
        hashed = stored_key(self._agent, key)
        if self._seen is not None:
            self._seen.add(hashed)
        return hashed


def stored_key(agent: str, key: str) -> int:
    """An event's key as the store holds it."""
    return int.from_bytes(blake2b(f"{agent} {key}".encode(), digest_size=8).digest(), signed=True)


def _result_columns(result: ToolResult) -> tuple[object, ...]:
    return result.outcome, result.line, result.exit_code, result.denier, result.output


def forget_session(db: Database, row: int) -> None:
    for table in (*EVENT_TABLES, "clues", "chat_senders"):
        db.execute(_SQL["delete_of_session"].format(table=table), (row,))


def drop_history_copies(db: Database) -> None:
    db.execute(_SQL["drop_history_copies"])
