"""The statistics that list what agents did: tools, MCP servers, hooks, skills, sessions and references."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from rem_reflect import mining
from rem_reflect.mining import Calls
from rem_reflect.store import activity
from rem_reflect.store.scope import Scope, folders

from ..context import Context
from .stats_tables import Row, Statistic, Table

_CALL_COLUMNS = "calls failed failed_pct denied sessions subagent_calls subagent_failed"
_Key = TypeVar("_Key", bound=tuple[str, ...])


def tools(context: Context, scope: Scope) -> Statistic:
    keyed = (((calls.agent, tool), calls) for tool, _, calls in activity.tools(context.db, scope))
    return Statistic(
        [Table("tools", "Tools", f"agent tool {_CALL_COLUMNS}", _rows_by_key("agent tool", keyed))]
    )


def mcp(context: Context, scope: Scope) -> Statistic:
    keyed = [
        (mining.mcp_parts(t), calls) for t, kind, calls in activity.tools(context.db, scope) if kind == "mcp"
    ]
    servers = _rows_by_key("server", ((key[:1], calls) for key, calls in keyed))
    by_tool = Table(
        "tools", "Their tools", f"server tool {_CALL_COLUMNS}", _rows_by_key("server tool", keyed)
    )
    return Statistic([Table("servers", "MCP servers", f"server {_CALL_COLUMNS}", servers), by_tool])


def hooks(context: Context, scope: Scope) -> Statistic:
    keyed = (
        ((calls.agent, mining.blocking_hook(message) or "unknown", tool), calls)
        for message, tool, calls in activity.blocks(context.db, scope)
    )
    blocks = [
        {
            "agent": agent,
            "hook": hook,
            "tool": tool,
            "blocks": f.calls,
            "sessions": f.sessions,
            "subagent_blocks": f.subagent_calls,
        }
        for (agent, hook, tool), f in mining.tally(keyed).items()
    ]
    columns = "agent hook runs errors blocked cancelled mean_ms max_ms command"
    runs = Table("hooks", "Hook runs", columns, _rows(activity.hooks(context.db, scope)))
    columns = "agent hook tool blocks sessions subagent_blocks"
    return Statistic([runs, Table("blocks", "Calls that a hook blocked", columns, blocks)])


def skills(context: Context, scope: Scope) -> Statistic:
    # Finding skills loads every agent's module, which no other statistic needs.
    from rem_reflect.host import git
    from rem_reflect.host.skills import installed

    started = folders(context.db, scope)
    places = {*started, *filter(None, map(git.working_tree, started))}
    ever_used = activity.skills_used(context.db, Scope(agent=scope.agent)).keys()
    unused = [
        {"skill": s.name, "agents": s.agents, "folder": s.folder, "path": s.path, "modified_at": s.mtime}
        for s in installed(context.homes, places)
        if scope.agent in (None, *s.agents) and not mining.is_skill_used(s.name, s.folder, ever_used)
    ]
    columns = "skill loads calls sessions subagent_loads last_at"
    used = Table("skills", "Skills used", columns, _rows(activity.skills(context.db, scope)))
    columns = "skill agents modified_at folder"
    return Statistic([used, Table("unused", "Installed and never used", columns, unused)])


def sessions(context: Context, scope: Scope) -> Statistic:
    columns = "last_at agent session prompts calls failed subagents project"
    return Statistic([Table("sessions", "Sessions", columns, _rows(activity.sessions(context.db, scope)))])


def io(context: Context, scope: Scope) -> Statistic:
    db, home = context.db, str(context.home.path)
    references = _rows_by_key("kind reference", activity.references(db, scope, home))
    distinct = Counter(row["kind"] for row in references)
    by_kind = _rows_by_key("kind", ((key[:1], calls) for key, calls in activity.references(db, scope, home)))
    kinds = [{**row, "distinct": distinct[row["kind"]]} for row in by_kind]
    changes, figures = _rows(activity.memory_changes(db, scope)), "calls failed sessions subagent_calls"
    return Statistic(
        [
            Table("kinds", "References by kind", f"kind distinct {figures}", kinds),
            Table("references", "Most referred to", f"kind {figures} reference", references),
            Table("memory_changes", "Changes to memory files", "at change agent path", changes),
        ]
    )


def _rows_by_key(names: str, keyed: Iterable[tuple[_Key, Calls]]) -> list[Row]:
    """One row of totals for each key. `names` are the columns for the key's parts, with spaces between."""
    figures = mining.tally(keyed)
    return [dict(zip(names.split(), key, strict=True)) | asdict(each) for key, each in figures.items()]


def _rows(found: Iterable[Struct]) -> list[Row]:
    return [asdict(each) for each in found]
