"""OpenCode's settings, which it merges from several files of JSON with comments."""

import json
import re
from pathlib import Path
from typing import Any

from ..files import decoded

_RELATIVE_FILE = re.compile(r"\{file:(?!~/)([^}]+)\}")


def merged(files: list[Path], inline: str, recent_models: Path) -> str:
    """The settings as one JSON object, in which a later file wins and `inline` wins over all.

    If they name no model, it is the one last picked in OpenCode. Raises OSError if any cannot be read.
    """
    settings: dict[str, Any] = {}
    match _read(recent_models):
        case {"recent": [{"providerID": str(provider), "modelID": str(model)}, *_]}:
            settings["model"] = f"{provider}/{model}"
    for file in files:
        settings = _over(settings, _read(file))
    return json.dumps(_over(settings, _parsed(inline, "OPENCODE_CONFIG_CONTENT")))


def _read(file: Path) -> dict[str, Any]:
    """The file's settings, with each `{file:PATH}` made absolute."""
    if not file.is_file():
        return {}
    text = decoded(file.read_bytes())
    absolute = _RELATIVE_FILE.sub(lambda found: f"{{file:{(file.parent / found[1]).as_posix()}}}", text)
    return _parsed(absolute, str(file))


def _parsed(text: str, name: str) -> dict[str, Any]:
    # Imported here, so that only a model call pays for it.
    import json5

    try:
        return dict(json5.loads(text.strip() or "{}"))
    except (ValueError, TypeError, RecursionError) as error:
        raise OSError(f"{name} cannot be read: {error}") from error


def _over(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    result = dict(earlier)
    for name, value in later.items():
        both_objects = isinstance(value, dict) and isinstance(earlier.get(name), dict)
        result[name] = _over(earlier[name], value) if both_objects else value
    return result
