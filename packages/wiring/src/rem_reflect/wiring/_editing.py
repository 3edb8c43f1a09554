"""The text of a file with our part put in or taken out."""

import json
from collections.abc import Mapping

from returns.result import Failure, Result, Success

from ._commands import argv
from ._model import MARK, PERMITTED, Agent, Hook, SharedFile, Unusable

_BOM = "\ufeff"


def installed(file: SharedFile, text: str, hook: Hook) -> Result[str, Unusable]:
    bom, body = _split(text)
    try:
        return Success(bom + file.install(body if body.strip() else file.blank, hook))
    except Unusable as error:
        return Failure(error)


def removed(file: SharedFile, text: str) -> Result[str, Unusable]:
    bom, body = _split(text)
    try:
        return Success(bom + file.remove(body) if body.strip() else text)
    except Unusable as error:
        return Failure(error)


def filled(template: str, agent: str, hook: Hook) -> str:
    """A file of our own, from its template."""
    settings = json.dumps({"agent": agent, "argv": argv(hook), "guards": hook.guards})
    prefixes = (json.dumps(["rem-reflect", *words.split()]) for words in PERMITTED)
    rules = "\n".join(f'prefix_rule(pattern={prefix}, decision="allow")' for prefix in prefixes)
    return template.replace("__MARK__", MARK).replace("__RULES__", rules).replace("__SETTINGS__", settings)


def steps_left(agent: Agent, texts: Mapping[str, str], hook: Hook) -> list[str]:
    """What the owner must still do, given those of the agent's files that exist before installing."""
    blanks = {file.name: file.blank for file in agent.files if isinstance(file, SharedFile)}
    bodies = {name: body for name, text in texts.items() if (body := _split(text)[1]).strip()}
    try:
        return agent.steps(dict.fromkeys(agent.reads, "") | blanks | bodies, hook)
    except Unusable:
        return []


def _split(text: str) -> tuple[str, str]:
    return _BOM if text.startswith(_BOM) else "", text.removeprefix(_BOM)
