"""Whether Codex will run our hooks. It keeps a hash of each entry that the owner trusted, by its position."""

import hashlib
import json
import re
import tomllib

from .. import _json_hooks
from .._json_edits import Document, Path

_DEFAULT_TIMEOUT = 600


def trusts_ours(hooks: Document, config: str) -> bool:
    """Whether config.toml trusts each of our entries in hooks.json as it stands."""
    stored = _stored_hashes(config)
    paths = _json_hooks.ours(hooks)
    if any(_key(path) not in stored for path in paths):
        return False
    agreements = [_hash(hooks, path) in stored[_key(path)] for path in paths]
    # If none agrees, this Codex hashes in another way, and a stored hash is all that we can ask for.
    return all(agreements) or not any(agreements)


def trusts_plugin(hooks: Document, source: str, config: str) -> bool:
    """Whether config.toml trusts each hook of our plugin, whose keys start with `source`.

    The stored hash of a plugin's hook goes on, after a slash, with a hash of the plugin's files.
    """
    stored = _stored_hashes(config)
    paths: list[Path] = [
        ("hooks", event, place, "hooks", 0)
        for event, groups in (hooks.get("hooks") or {}).items()
        for place in range(len(groups))
    ]
    return all(
        any(each.startswith(_hash(hooks, path)) for each in stored.get(f"{source}:{_key(path)}", ()))
        for path in paths
    )


def _stored_hashes(config: str) -> dict[str, list[str]]:
    """The hashes of the enabled hooks in any hooks.json, by `<event>:<group>:<index>`."""
    hashes: dict[str, list[str]] = {}
    try:
        for key, state in tomllib.loads(config)["hooks"]["state"].items():
            if "trusted_hash" in state and state.get("enabled", True):
                hashes.setdefault(key.rpartition("hooks.json:")[2], []).append(state["trusted_hash"])
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}
    return hashes


def _key(path: Path) -> str:
    return f"{_event(path)}:{path[2]}:{path[-1]}"


def _event(path: Path) -> str:
    """The event as Codex spells it in config.toml: `pre_tool_use` for `PreToolUse`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", str(path[1])).lower()


def _hash(hooks: Document, path: Path) -> str:
    """What `hook_hash` in Codex's `hooks/src/engine/discovery.rs` gives for the handler at `path`."""
    handler = {"async": False, "timeout": _DEFAULT_TIMEOUT} | hooks.get(*path)
    identity = {"event_name": _event(path), "hooks": [handler]}
    if (matcher := hooks.get(*path[:3], "matcher")) is not None:
        identity["matcher"] = matcher
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode(errors='replace')).hexdigest()}"
