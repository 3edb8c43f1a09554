"""The text of a file with our part put in or taken out."""

import json
from collections.abc import Mapping

from returns.result import Failure, Result, Success

from ._commands import argv
from ._model import MARK, AgentSetup, Hook, SharedFile, Unusable, permitted

_BOM = "\ufeff"


def installed(file: SharedFile, text: str, hook: Hook) -> Result[str, Unusable]:
    """The settings with our entries added or brought up to date, or why they cannot be edited."""
    bom, body = _split_bom(text)
    try:
        return Success(bom + file.install(body if body.strip() else file.blank, hook))
    except Unusable as error:
        return Failure(error)


def removed(file: SharedFile, text: str) -> Result[str, Unusable]:
    """The settings without our entries, or why they cannot be edited."""
    bom, body = _split_bom(text)
    try:
        return Success(bom + file.remove(body) if body.strip() else text)
    except Unusable as error:
        return Failure(error)


def filled(template: str, agent: str, hook: Hook) -> str:
    """The text of a file of our own: its template with the placeholders filled in."""
    settings = json.dumps(
        {"agent": agent, "argv": argv(hook), "guards": hook.guards, "needs": sorted(hook.needs)}
    )
    prefixes = (json.dumps(["rem-reflect", *words.split()]) for words in permitted(hook))
    rules = "\n".join(f'prefix_rule(pattern={prefix}, decision="allow")' for prefix in prefixes)
    template = template.replace(
        "__PREFIXES__", json.dumps([f"rem-reflect {each}" for each in permitted(hook)])
    )
    return template.replace("__MARK__", MARK).replace("__RULES__", rules).replace("__SETTINGS__", settings)


def steps_left(agent: AgentSetup, texts: Mapping[str, str], hook: Hook) -> list[str]:
    """The steps that the owner must take by hand. `texts` holds the agent's files before installing."""
    blanks = {file.name: file.blank for file in agent.files if isinstance(file, SharedFile)}
    bodies = {name: body for name, text in texts.items() if (body := _split_bom(text)[1]).strip()}
    try:
        return agent.steps(dict.fromkeys(agent.reads, "") | blanks | bodies, hook)
    except Unusable:
        return []


def _split_bom(text: str) -> tuple[str, str]:
    bom = _BOM if text.startswith(_BOM) else ""
    return bom, text.removeprefix(_BOM)
