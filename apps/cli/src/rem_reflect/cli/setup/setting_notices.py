"""Questions and warnings for the owner when a setting changes."""

import os

from returns.pipeline import is_successful

from rem_reflect.consent import Purpose
from rem_reflect.host import settings

from ..context import Context
from ..models import gateway
from . import weekly_agreement

_UNREVIEWED: dict[tuple[str, object], str] = {
    ("auto_apply", True): "Let rules that models wrote reach your agents without your verdict?",
    (
        "memory.capture",
        "auto",
    ): "Let facts that a model took from sessions reach your agents without your verdict?",
}
_FEWER_PROMPTS = (
    "Keep only the first 300 characters of each correction? The next run erases the other stored prompts and "
    "the agent's words. `search` then finds only corrections, commands and errors, and `learn` and the drafts "
    "miss the rules that you state without correcting. Quotes in proposals, and what was prepared for a model, "
    "stay until `purge`."
)
_PURPOSES: dict[str, Purpose] = {
    "judge": "judge",
    "prose": "prose",
    "memory.capture": "capture",
    weekly_agreement.KEY: "weekly-learn",
}


def to_save(context: Context, key: str, value: object) -> object:
    """The value as it is saved. Raises SettingsError if it cannot be used."""
    if key == weekly_agreement.KEY and isinstance(value, str):
        return weekly_agreement.destination(context, value)
    return value


def question(key: str, value: object) -> str | None:
    """The question to confirm first, if this value sends a history, erases text or skips review."""
    if (key, value) == ("keep_prompts", "corrections"):
        return _FEWER_PROMPTS
    if key == weekly_agreement.KEY and value not in (None, settings.OFF):
        return weekly_agreement.question(str(value))
    return next((text for pair, text in _UNREVIEWED.items() if pair == (key, value)), None)


def remarks(context: Context, key: str, value: object) -> list[str]:
    """Warnings to show after saving: why the setting has no effect yet, or what to do next."""
    if os.environ.get(variable := settings.VARIABLES.get(key, "")):
        return [f"{variable} is set, and wins over the file."]
    if key in _PURPOSES and value not in (None, False, "off"):
        permitted = gateway.permit(context, _PURPOSES[key], ["any"])
        if not is_successful(permitted):
            return [f"It does nothing yet. {permitted.failure().reason}"]
    if key == "judge" and value is True:
        return ["Run `rem-reflect setup`, so that Claude Code loads the rules."]
    if key == "language" and value is not None and not settings.load(context.store).prose:
        return [
            "Findings stay in English while model-written findings are off. "
            "`rem-reflect config prose on` turns them on, at one model call for each finding."
        ]
    if key == "slots":
        return [f"Run `rem-reflect setup` to {'give your agents' if value else 'remove'} the slots skill."]
    return []
