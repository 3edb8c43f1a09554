"""The plugin's manifests, hooks and skills, made from what `setup` writes."""

import hashlib
import json
import re
import tomllib
from pathlib import Path

from rem_reflect import wiring
from rem_reflect.cli.setup.installers import contents, places

ROOT = Path(__file__).parents[2]
SOURCE = "./apps/plugin"
FOLDER = ROOT / SOURCE
NAME = wiring.PLUGIN_NAME
# Slots are off by default, and a plugin cannot follow a setting.
SKILLS = ("skills/rem-reflect/SKILL.md", "skills/rem-reflect-learn/SKILL.md")
NOT_GENERATED = ("hook.sh", "skills/rem-reflect-review/SKILL.md")


def files():
    """Yields (path, text) for each generated file."""
    made = {path: _json(content) for path, content in _manifests().items()} | dict(_skills())
    sources = [*made.values(), *((FOLDER / name).read_text("utf-8") for name in NOT_GENERATED)]
    revision = hashlib.sha256("".join(sources).encode()).hexdigest()[:8]
    yield from made.items()
    for each in wiring.PLUGINS.values():
        yield FOLDER / each.hooks_file, _json(each.hooks(revision))


def _json(content):
    return json.dumps(content, indent=2) + "\n"


def _skills():
    for file in wiring.AGENTS["claude-code"].files:
        if file.name in SKILLS:
            target = places.AgentFile("claude-code", FOLDER / file.name, file)
            text = contents.with_ours(target, None, wiring.Hook("rem-reflect-hook")).decode()
            mark = f"<!-- {re.escape(wiring.MARK)}.*-->"
            yield target.path, re.sub(mark, "<!-- Written by `make generate`. -->", text)


def write():
    for path, text in files():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def _manifests():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    about = {"name": NAME, "description": project["description"]}
    plugin = about | {"version": project["version"], "author": {"name": NAME}, "license": project["license"]}
    claude, codex = wiring.PLUGINS["claude-code"], wiring.PLUGINS["codex"]
    return {
        ROOT / ".claude-plugin/marketplace.json": about
        | {"owner": {"name": NAME}, "plugins": [about | {"source": SOURCE}]},
        ROOT / ".agents/plugins/marketplace.json": {
            "name": NAME,
            "plugins": [{"name": NAME, "source": {"source": "local", "path": SOURCE}}],
        },
        FOLDER / ".claude-plugin/plugin.json": plugin | {"hooks": f"./{claude.hooks_file}"},
        FOLDER / ".codex-plugin/plugin.json": plugin
        | {"hooks": f"./{codex.hooks_file}", "skills": "./skills/"},
    }
