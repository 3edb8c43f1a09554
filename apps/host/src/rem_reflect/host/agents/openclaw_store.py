"""The sessions in one OpenClaw agent's database."""

from pathlib import Path

from ..databases import ColumnsOrNull, DatabaseSession, ForeignDatabase, Row, queries

KNOWN_VERSION = 23

# A guess, for progress bars and for choosing the longer of two copies; measuring would read every row.
_ESTIMATED_ROW_BYTES = 1000
_MAX_EVENT_BYTES = 1 << 26


def version(database: ForeignDatabase) -> int:
    return int(database.rows(queries("openclaw")["version"])[0]["user_version"])


def sessions(database: ForeignDatabase, agent_id: str, state: Path) -> list[DatabaseSession] | None:
    """The sessions in the database, or None if its schema is unknown.

    The columns are checked, not the version. The version rises when any of fifty tables changes, and the
    only alternative, the export, damages text.
    """
    windows, events = database.columns("session_windows"), database.columns("transcript_events")
    if not ({"session_id", "session_key"} <= windows and {"session_id", "seq", "event_json"} <= events):
        return None
    sql = {name: text.format_map(ColumnsOrNull(events)) for name, text in queries("openclaw").items()}
    rows = database.rows(queries("openclaw")["sessions"].format_map(ColumnsOrNull(windows)))
    watermarked = {"session_id", "generation"} <= database.columns("transcript_rewrite_watermarks")
    rewrites = (
        {r["session_id"]: r["generation"] for r in database.rows(sql["rewrites"])} if watermarked else {}
    )
    found, newest, workspace = [], {}, str(state / "workspace")
    for row in rows:
        name, parent_key = row["session_id"], row["spawned_by"] or row["parent_session_key"]
        newest[row["session_key"]] = name
        if not isinstance(row["last_seq"], int):
            continue
        found.append(
            DatabaseSession(
                agent="openclaw",
                name=f"{agent_id}/{name}/{row['created_at']}",
                stamp=f"{row['last_seq']} {row['updated_at']} {rewrites.get(name)}",
                size=(row["last_seq"] + 1) * _ESTIMATED_ROW_BYTES,
                started=row["created_at"] / 1000 if isinstance(row["created_at"], int) else 0.0,
                database=database,
                sql=sql,
                id=name,
                columns=row | {"parent": newest.get(parent_key), "workspace": workspace},
                revision=str(rewrites.get(name)),
                unpack=_decompressed,
            )
        )
    return found


def _decompressed(row: Row) -> Row:
    """The row with its event decompressed. A damaged one gets no event, and so counts as a bad row."""
    if not isinstance(row["event_zstd"], bytes):
        return row
    import zstandard

    try:
        with zstandard.ZstdDecompressor().stream_reader(row["event_zstd"]) as stream:
            pieces = iter(lambda: stream.read(1 << 16), b"")
            kept = (piece for piece, _ in zip(pieces, range(_MAX_EVENT_BYTES >> 16), strict=False))
            return {"event_json": b"".join(kept)}
    except zstandard.ZstdError:
        return {}
